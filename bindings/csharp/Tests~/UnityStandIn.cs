// The members of UnityEngine that the package and its sample use, with just enough behaviour to run them.

using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z)
        {
            this.x = x;
            this.y = y;
            this.z = z;
        }

        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
    }

    public struct Quaternion
    {
        internal Vector3 forward;

        public static Quaternion LookRotation(Vector3 forward) => new Quaternion { forward = forward };
    }

    public struct Matrix4x4
    {
        internal Vector3 scale, shift;

        public float determinant => scale.x * scale.y * scale.z;

        public Vector3 MultiplyPoint3x4(Vector3 point) => new Vector3(point.x * scale.x, point.y * scale.y, point.z * scale.z) + shift;
    }

    public class Object
    {
        public string name { get; set; }

        public int GetInstanceID() => -GetHashCode();
    }

    public class Component : Object
    {
        // The test's stand-in for a hierarchy.
        public readonly List<Component> relatives = new List<Component>();

        Transform own;

        public Transform transform { get => own ?? (own = new Transform()); set => own = value; }

        public T GetComponent<T>() => relatives.OfType<T>().First();

        public T[] GetComponentsInChildren<T>() => relatives.OfType<T>().ToArray();
    }

    public class Transform : Component
    {
        public Vector3 position { get; set; }
        public Vector3 forward { get; set; }
        public Vector3 localScale { get; set; } = new Vector3(1, 1, 1);
        public Matrix4x4 localToWorldMatrix => new Matrix4x4 { scale = localScale, shift = position };

        public void SetPositionAndRotation(Vector3 position, Quaternion rotation)
        {
            this.position = position;
            forward = rotation.forward;
        }
    }

    public class Mesh : Object
    {
        int[] corners;

        public bool isReadable { get; set; } = true;
        public Vector3[] vertices { get; set; }
        public int[] triangles { get => corners.ToArray(); set => corners = value; }
    }

    public class MeshFilter : Component
    {
        public Mesh sharedMesh { get; set; }
    }

    public class TextAsset : Object
    {
        public byte[] bytes { get; set; }
    }

    public class MonoBehaviour : Component { }

    public class RequireComponent : System.Attribute
    {
        public RequireComponent(System.Type required) { }
    }

    public static class Time
    {
        public static float deltaTime => 0.05f;
    }
}

namespace UnityEngine.AI
{
    public struct NavMeshTriangulation
    {
        public Vector3[] vertices;
        public int[] indices;
    }

    public struct NavMeshBuildSettings
    {
        public float agentRadius, agentHeight, agentClimb, agentSlope;
    }

    public static class NavMesh
    {
        // What the test has baked.
        public static NavMeshTriangulation baked;

        public static NavMeshTriangulation CalculateTriangulation() => baked;

        public static NavMeshBuildSettings GetSettingsByID(int agentTypeID) =>
            new NavMeshBuildSettings { agentRadius = 0.5f, agentHeight = 1.9f, agentClimb = 0.75f, agentSlope = 45 };
    }
}
