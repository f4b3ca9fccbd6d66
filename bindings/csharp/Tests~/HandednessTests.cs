using System;
using System.Collections.Generic;
using Enfilade;
using static Test;

/// <summary>Every number here is as Unity would have it, on a level that no mirror or turn leaves the same.</summary>
static class HandednessTests
{
    // A floor from (2, 10) to (22, 24), clockwise from above, and a wall at x = 9 that leaves a gap beyond z = 19.
    static readonly Vec3[] Corners =
    {
        At(2, 10), At(2, 24), At(22, 24), At(22, 10),
        At(9, 10), At(9, 19), new Vec3(9, 3, 19), new Vec3(9, 3, 10),
    };
    static readonly Triangles Floor = new Triangles(Corners, new[] { 0, 1, 2, 0, 2, 3 });
    static readonly Triangles Room = new Triangles(Corners, new[] { 0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7 });

    static World On(Level level)
    {
        using (level) return new World(level);
    }

    static World Open() => On(Level.FromNavMesh(Floor, Floor, Handedness.Left));

    public static void ABakedLevelIsWalkedThroughItsGapEvenAfterSaving()
    {
        using (var baked = Level.Bake(Room, Handedness.Left))
        using (var world = On(Level.FromBytes("room", baked.ToBytes(), Handedness.Left)))
        using (var answer = new Answer())
        {
            var points = new List<Vec3>();
            world.AddTeam().Ask(new Question(Purpose.Route, At(4, 12), At(20, 13)), answer);
            answer.GetPoints(points);
            Expect(IsNear(points[0], At(4, 12)) && IsNear(answer.Position.Value, At(20, 13)) && points.Exists(point => point.Z > 19));
        }
        Throws<ArgumentException>(() => Level.Bake(Room, Handedness.Left, new ImportSettings { Up = UpAxis.Z }));
    }

    public static void TheLibraryHoldsTheMirrorImage()
    {
        using (var level = Level.FromNavMesh(Floor, Room, Handedness.Left))
        using (var left = new World(level))
        using (var right = On(Level.FromBytes("room", level.ToBytes(), Handedness.Right)))
        {
            Expect(!left.CanSee(Eyes(4, 12), Eyes(20, 12)) && left.CanSee(Eyes(4, 22), Eyes(20, 22)));
            Expect(!right.CanSee(Eyes(4, -12), Eyes(20, -12)) && right.CanSee(Eyes(4, 12), Eyes(20, 12)));
        }
    }

    public static void AYawTurnsClockwiseFromAbove()
    {
        using (var world = Open())
        {
            // In Unity, 45 degrees takes a box's own x toward +x and -z.
            var plank = world.AddObstacle(At(12, 17), new Vec3(8, 3, 0.5f), (float)Math.PI / 4);
            Func<float, float, bool> covers = (x, z) => !world.CanSee(new Vec3(x, 5, z), new Vec3(x, 1, z));
            Expect(covers(14, 15) && !covers(14, 19));
            plank.Remove();
            Expect(!covers(14, 15));
        }
    }

    public static void AFlankIsBehindTheWayThatTheThreatFaces()
    {
        using (var world = Open())
        using (var answer = new Answer())
        {
            var team = world.AddTeam();
            var flank = new Question(Purpose.Flank, At(12, 22), At(12, 17)) { Facing = At(0, -1), Range = 6 };
            team.Ask(flank, answer);
            Expect(answer.Position.Value.Z > 20, answer.Position);
            flank.Facing = At(0, 1);
            team.Ask(flank, answer);
            Expect(answer.Position.Value.Z < 19, answer.Position);
        }
    }

    public static void ReportsAndAgentsComeBackInTheGamesAxes()
    {
        using (var world = Open())
        {
            var team = world.AddTeam();
            var contacts = new List<Contact>();
            team.ReportSighting(1, At(5, 12));
            team.ReportNoise(At(20, 22), 1);
            team.GetContacts(contacts);
            Expect(IsNear(contacts[0].Position, At(5, 12)) && IsNear(contacts[1].Position, At(20, 22)));

            var places = new List<Vec3>();
            world.GetPlaces(places);
            team.ReportDeath(places[0]);
            Expect(places[0].Z > 0 && team.GetLayer("deaths")[0] > 0);

            var agent = world.AddAgent(At(4, 12));
            agent.Warp(At(6, 11));
            agent.Send(At(6, 23));
            Play(world, 1);
            var state = agent.State;
            Expect(state.Position.Z > 12 && IsNear(state.Velocity, At(0, 3.5f)) && IsNear(state.Facing, At(0, 1)));
        }
    }
}
