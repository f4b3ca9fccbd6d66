using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.AI;

namespace Enfilade
{
    /// <summary>Levels from a Unity scene.</summary>
    public static class UnityLevel
    {
        /// <summary>The navmesh that Unity has baked for one type of agent, with the meshes that block sight.</summary>
        public static Level FromNavMesh(IEnumerable<MeshFilter> scenery, int agentTypeId = 0)
        {
            var baked = NavMesh.CalculateTriangulation();
            var floor = new Triangles(Array.ConvertAll(baked.vertices, vertex => (Vec3)vertex), baked.indices);
            var body = NavMesh.GetSettingsByID(agentTypeId);
            var settings = new ImportSettings
            {
                AgentRadius = body.agentRadius,
                AgentHeight = body.agentHeight,
                AgentClimb = body.agentClimb,
                AgentSlopeDegrees = body.agentSlope,
            };
            return Level.FromNavMesh(floor, Gather(scenery), Handedness.Left, settings);
        }

        /// <summary>Bakes a navmesh of Enfilade's own from the meshes, which also block sight.</summary>
        public static Level Bake(IEnumerable<MeshFilter> scenery, ImportSettings settings = null) =>
            Level.Bake(Gather(scenery), Handedness.Left, settings);

        static Triangles Gather(IEnumerable<MeshFilter> scenery)
        {
            var vertices = new List<Vec3>();
            var indices = new List<int>();
            foreach (var filter in scenery)
            {
                var mesh = filter.sharedMesh;
                if (mesh == null) continue;
                if (!mesh.isReadable)
                {
                    throw new ArgumentException($"The mesh of {filter.name} cannot be read; turn Read/Write on, and static batching off.");
                }
                var toWorld = filter.transform.localToWorldMatrix;
                var corners = mesh.triangles;
                // A negative scale turns every face over.
                if (toWorld.determinant < 0) Array.Reverse(corners);
                foreach (int corner in corners) indices.Add(vertices.Count + corner);
                foreach (var vertex in mesh.vertices) vertices.Add(toWorld.MultiplyPoint3x4(vertex));
            }
            return new Triangles(vertices.ToArray(), indices.ToArray());
        }
    }
}
