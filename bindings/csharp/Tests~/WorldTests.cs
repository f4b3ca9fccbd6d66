using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using Enfilade;
using static Test;

static class WorldTests
{
    public static void TerrainIsGivenByRowAndThenColumn()
    {
        var cells = new TerrainKind[2, 3];
        cells[0, 2] = TerrainKind.Wall;
        cells[1, 0] = TerrainKind.LowCover;
        using (var level = Level.FromTerrain(cells, Handedness.Right))
        {
            Expect(Encoding.UTF8.GetString(level.ToBytes()) == "..#\n=..\n" && level.Warnings == "");
        }
    }

    public static void WhatAFileLeavesOutIsAWarning()
    {
        const string map = @"<map orientation='orthogonal' width='3' height='1' tilewidth='1' tileheight='1'>
            <tileset firstgid='1' name='tiles' tilewidth='1' tileheight='1' tilecount='1'/>
            <layer name='Walls' width='3' height='1'><data encoding='csv'>1,0,0</data></layer>
            <objectgroup name='Marks'><object id='1' name='health' x='0.5' y='0.5'><point/></object></objectgroup></map>";
        using (var level = Level.FromBytes("hall.tmx", Encoding.UTF8.GetBytes(map), Handedness.Right))
        {
            Expect(level.Warnings.Contains("left out"), level.Warnings);
        }
    }

    public static void ALayerHasAValueForEachPlace()
    {
        using (var world = Hybrid(Handedness.Left))
        using (var answer = new Answer())
        {
            // There are more places than the scratch first holds.
            var places = new List<Vec3> { At(1, 1) };
            world.GetPlaces(places);
            Expect(places.Count == 10000 && places[302].Equals(At(2, -3)));

            var team = world.AddTeam();
            var mud = places.Select(place => place.Z > -20 ? 1f : 0f).ToArray();
            team.SetLayer("mud", 2, mud);
            Expect(team.GetLayer("mud").SequenceEqual(mud));
            team.Ask(new Question(Purpose.Route, At(49, -7), At(49, -8)), answer);
            Expect(Math.Abs(answer.Cost - 3) < 0.01 && answer.Explain().Contains("2.0 mud"), answer.Explain());
        }
    }

    public static void NegativeNumbersServeForEnemiesAndMembers()
    {
        using (var world = Hybrid())
        using (var answer = new Answer())
        {
            var team = world.AddTeam();
            var contacts = new List<Contact>();
            team.ReportSighting(-1, At(42, 49));
            team.ReportNoise(At(49, 7), 0.5f);
            team.GetContacts(contacts);
            Expect(contacts[0].Enemy == -1 && contacts[1].Enemy == null && contacts[1].Confidence == 0.5f);
            team.ReportKill(-1);
            team.GetContacts(contacts);
            Expect(contacts.Count == 1);

            Func<int, Vec3> coverFor = member =>
            {
                team.Ask(new Question(Purpose.Cover, At(50, 42), At(42, 49)) { Member = member }, answer);
                return answer.Position.Value;
            };
            var best = coverFor(-1);
            Expect(!coverFor(0).Equals(best));
            team.Release(-1);
            team.Release(0);
            Expect(coverFor(0).Equals(best));
        }
    }

    public static void AGoalThatIsShutOffHasNoPositionUnlessAPartWillDo()
    {
        using (var level = Level.FromBytes("hall.txt", Encoding.UTF8.GetBytes("...#.\n...#.\n"), Handedness.Right))
        using (var world = new World(level))
        using (var answer = new Answer())
        {
            var team = world.AddTeam();
            var question = new Question(Purpose.Route, At(0, 1), At(4, 1));
            team.Ask(question, answer);
            Expect(answer.Status == AnswerStatus.Unreachable && answer.Position == null);
            question.Partial = true;
            team.Ask(question, answer);
            Expect(answer.Status == AnswerStatus.Partial && IsNear(answer.Position.Value, At(2, 1)));
        }
    }

    public static void AnAgentIsPausedAndStopped()
    {
        using (var world = Hybrid())
        {
            var agent = world.AddAgent(At(49, 7));
            agent.Send(At(42, 49));
            agent.SetPaused(true);
            Play(world, 1);
            Expect(agent.State.Status == AgentStatus.Paused && IsNear(agent.State.Position, At(49, 7)));
            agent.SetPaused(false);
            Play(world, 1);
            Expect(agent.State.Status == AgentStatus.Moving);
            agent.Stop();
            Expect(agent.State.Status == AgentStatus.Idle);
        }
    }
}
