using Enfilade.Interop;

namespace Enfilade
{
    /// <summary>What a cell of a grid holds.</summary>
    public enum TerrainKind : byte
    {
        /// <summary>Open ground.</summary>
        Floor = (byte)EnfTerrain.Floor,
        /// <summary>Blocks sight, not walking.</summary>
        Smoke = (byte)EnfTerrain.Smoke,
        /// <summary>Blocks walking and sight.</summary>
        Wall = (byte)EnfTerrain.Wall,
        /// <summary>Blocks walking, and sight below 1 m.</summary>
        LowCover = (byte)EnfTerrain.LowCover,
        /// <summary>Blocks walking, not sight.</summary>
        Water = (byte)EnfTerrain.Water,
    }
}
