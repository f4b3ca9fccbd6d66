using System;
using System.Reflection;
using Enfilade;
using UnityEngine;
using UnityEngine.AI;
using static Test;

/// <summary>The components and the sample, against the stand-in.</summary>
static class UnityTests
{
    static readonly int[] Quad = { 0, 1, 2, 0, 2, 3 };
    static readonly Vector3[] Floor = { At(0, 0), At(0, 20), At(30, 20), At(30, 0) };

    static MeshFilter Placed(Vector3[] corners, Vector3 position)
    {
        var filter = new MeshFilter { name = "crate", sharedMesh = new Mesh { vertices = corners, triangles = Quad } };
        filter.transform.position = position;
        return filter;
    }

    static EnfiladeWorld Scene()
    {
        NavMesh.baked = new NavMeshTriangulation { vertices = Floor, indices = Quad };
        var wall = new Vector3[] { At(0, 0), At(0, 4), new Vec3(0, 3, 4), new Vec3(0, 3, 0) };
        var host = new EnfiladeWorld();
        host.relatives.AddRange(new[] { Placed(Floor, At(0, 0)), new MeshFilter(), Placed(wall, At(10, 1)) });
        return host;
    }

    static void Send(string message, params MonoBehaviour[] scripts)
    {
        foreach (var script in scripts)
        {
            script.GetType().GetMethod(message, BindingFlags.NonPublic | BindingFlags.Instance).Invoke(script, null);
        }
    }

    public static void AWorldTakesUnitysNavMeshAndItsChildrenOrASavedLevel()
    {
        var first = Scene();
        using (var level = UnityLevel.FromNavMesh(first.GetComponentsInChildren<MeshFilter>()))
        {
            var second = new EnfiladeWorld { savedLevel = new TextAsset { name = "room", bytes = level.ToBytes() } };
            foreach (var world in new[] { first.World, second.World })
            {
                Expect(!world.CanSee(Eyes(8, 3), Eyes(12, 3)) && world.CanSee(Eyes(8, 6), Eyes(12, 6)));
                Expect(world.DefaultAgentSettings.Radius == 0.5f && world.DefaultAgentSettings.Height == 1.9f);
            }
        }
    }

    public static void AFloorWithANegativeScaleStillFacesUp()
    {
        var floor = Placed(Floor, At(0, 0));
        floor.transform.localScale = new Vector3(-1, 1, 1);
        using (var level = UnityLevel.Bake(new[] { floor }))
        using (var world = new World(level))
        {
            Expect(IsNear(world.AddAgent(At(-20, 5)).State.Position, At(-20, 5)));
        }
        floor.sharedMesh.isReadable = false;
        Expect(Throws<ArgumentException>(() => UnityLevel.Bake(new[] { floor })).Message.Contains("crate"));
    }

    public static void AnAgentLeavesTheCrowdWhenDisabledAndMayOutliveItsWorld()
    {
        var body = new EnfiladeAgent { host = Scene() };
        body.transform.position = At(5, 5);
        var agent = body.Agent;
        Send("OnDisable", body);
        Refused(ErrorCode.BadHandle, "no agent", agent.Stop);
        body.transform.forward = At(0, -1);
        Send("LateUpdate", body);
        Expect(IsNear(body.transform.forward, At(0, -1)));
        Send("OnDestroy", body.host);
        Send("OnDisable", body);
        Expect(body.host.World.IsDisposed);
    }

    public static void TheSamplesGuardGetsBehindThePlayer()
    {
        var body = new EnfiladeAgent { host = Scene() };
        body.transform.position = At(15, 18);
        var guard = new Guard { transform = body.transform, player = new Transform { position = At(18, 12), forward = At(0, 1) } };
        guard.relatives.Add(body);
        Send("Awake", guard);
        for (int frame = 0; frame < 300; frame++)
        {
            Send("Update", guard, body.host);
            Send("LateUpdate", body);
        }
        Expect(body.transform.position.z < 12 && IsNear(body.transform.forward, body.Agent.State.Facing), (Vec3)body.transform.position);
        Send("OnDestroy", guard, body.host);
    }
}
