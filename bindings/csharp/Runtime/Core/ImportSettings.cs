using Enfilade.Interop;

namespace Enfilade
{
    /// <summary>The axis of some triangles that points up.</summary>
    public enum UpAxis
    {
        /// <summary>It is y, and a level that looks otherwise is refused.</summary>
        Checked = (int)EnfUp.Checked,
        /// <summary>It is y, whatever the level looks like.</summary>
        Y = (int)EnfUp.Y,
        /// <summary>It is z, in a right-handed file. A point (x, y, z) becomes (x, z, -y).</summary>
        Z = (int)EnfUp.Z,
    }

    /// <summary>What a level does not say of itself. Tiles use only the scale, and a baked file refuses what would change it.</summary>
    public sealed class ImportSettings
    {
        internal EnfImportSettings raw = Native.enf_default_import_settings();

        /// <summary>The metres in one unit, tile or pixel. With 0 it is 1, and a mesh that looks otherwise is refused.</summary>
        public float Scale { get => raw.scale; set => raw.scale = value; }

        /// <summary>The axis that points up.</summary>
        public UpAxis Up { get => (UpAxis)raw.up; set => raw.up = (uint)value; }

        /// <summary>Turns every face over, for floors that run the other way round.</summary>
        public bool Flip { get => raw.flip != 0; set => raw.flip = value ? 1u : 0u; }

        /// <summary>Metres that a body's middle keeps from walls and ledges; 0.6 by default.</summary>
        public float AgentRadius { get => raw.agent.radius; set => raw.agent.radius = value; }

        /// <summary>Metres of headroom that it needs; 2 by default.</summary>
        public float AgentHeight { get => raw.agent.height; set => raw.agent.height = value; }

        /// <summary>The highest step that it takes; 0.9 m by default.</summary>
        public float AgentClimb { get => raw.agent.climb; set => raw.agent.climb = value; }

        /// <summary>The steepest ground that it walks on; 45 by default.</summary>
        public float AgentSlopeDegrees { get => raw.agent.slope_degrees; set => raw.agent.slope_degrees = value; }

        /// <summary>A baking cell's width; 0.3 m by default. Half the radius suits most levels.</summary>
        public float Cell { get => raw.cell; set => raw.cell = value; }

        /// <summary>Links are made for drops of up to this many metres; 0 by default.</summary>
        public float DropHeight { get => raw.drop_height; set => raw.drop_height = value; }

        /// <summary>Links are made across gaps of up to this many metres; 0 by default.</summary>
        public float JumpDistance { get => raw.jump_distance; set => raw.jump_distance = value; }

        /// <summary>How many threads bake; 0 for all cores.</summary>
        public ushort Threads { get => (ushort)raw.threads; set => raw.threads = (uint)value; }
    }
}
