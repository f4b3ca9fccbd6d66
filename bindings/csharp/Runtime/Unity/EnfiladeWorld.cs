using UnityEngine;

namespace Enfilade
{
    /// <summary>Owns a scene's world, and updates it each frame. Put it on the parent of the meshes that block sight.</summary>
    public sealed class EnfiladeWorld : MonoBehaviour
    {
        /// <summary>A level that was saved as a .bytes file. With none, Unity's navmesh is used.</summary>
        public TextAsset savedLevel;

        World world;
        Team? team;

        /// <summary>The world. It is made when it is first needed, so the order of scripts does not matter.</summary>
        public World World => world ?? (world = Load());

        /// <summary>A team with the default settings, for a game that needs only one.</summary>
        public Team Team => team ?? (team = World.AddTeam()).Value;

        World Load()
        {
            using (var level = savedLevel != null
                ? Level.FromBytes(savedLevel.name, savedLevel.bytes, Handedness.Left)
                : UnityLevel.FromNavMesh(GetComponentsInChildren<MeshFilter>()))
            {
                return new World(level);
            }
        }

        void Update() => world?.Update(Time.deltaTime);

        void OnDestroy() => world?.Dispose();
    }
}
