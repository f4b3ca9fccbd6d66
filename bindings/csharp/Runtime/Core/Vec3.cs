using System;

namespace Enfilade
{
    /// <summary>A point or a direction in metres, with y up. It is partial so that an engine can add conversions.</summary>
    public partial struct Vec3 : IEquatable<Vec3>
    {
        /// <summary>Along a grid's columns.</summary>
        public float X;
        /// <summary>Up.</summary>
        public float Y;
        /// <summary>Along a grid's rows, or against them if the level is left-handed.</summary>
        public float Z;

        /// <summary>A point from its parts.</summary>
        public Vec3(float x, float y, float z)
        {
            X = x;
            Y = y;
            Z = z;
        }

        /// <inheritdoc/>
        public bool Equals(Vec3 other) => X.Equals(other.X) && Y.Equals(other.Y) && Z.Equals(other.Z);

        /// <inheritdoc/>
        public override bool Equals(object other) => other is Vec3 && Equals((Vec3)other);

        /// <inheritdoc/>
        public override int GetHashCode() => unchecked((X.GetHashCode() * 31 + Y.GetHashCode()) * 31 + Z.GetHashCode());

        /// <inheritdoc/>
        public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }
}
