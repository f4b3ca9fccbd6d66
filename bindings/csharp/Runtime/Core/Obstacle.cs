using Enfilade.Interop;

namespace Enfilade
{
    /// <summary>A box in a world, such as a door or a crate.</summary>
    public struct Obstacle
    {
        readonly World world;
        readonly EnfObstacle handle;

        internal Obstacle(World world, EnfObstacle handle)
        {
            this.world = world;
            this.handle = handle;
        }

        /// <summary>Takes it away.</summary>
        public void Remove() => World.Of(world, nameof(Obstacle)).Check(Native.enf_obstacle_remove(handle));
    }
}
