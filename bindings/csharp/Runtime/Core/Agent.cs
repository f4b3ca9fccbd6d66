using System;
using Enfilade.Interop;

namespace Enfilade
{
    /// <summary>A body in a world's crowd. It can be a dictionary's key.</summary>
    public unsafe struct Agent : IEquatable<Agent>
    {
        readonly World world;
        readonly EnfAgent handle;

        internal Agent(World world, EnfAgent handle)
        {
            this.world = world;
            this.handle = handle;
        }

        /// <summary>The world that it is in.</summary>
        public World World => World.Of(world, nameof(Agent));

        /// <summary>Where it is, and what it is doing.</summary>
        public AgentState State
        {
            get
            {
                EnfAgentState state;
                World.Check(Native.enf_agent_state(handle, &state));
                return new AgentState(world, &state);
            }
        }

        /// <summary>Sends it by the shortest way, whatever the danger.</summary>
        public void Send(Vec3 destination) => World.Check(Native.enf_agent_send(handle, World.ToNative(destination)));

        /// <summary>Sends it along an answer's route, or stops it if there is none. The answer can be reused at once.</summary>
        public void Follow(Answer answer)
        {
            World.Check(Native.enf_agent_follow(handle, Answer.HandleOf(answer)));
            GC.KeepAlive(answer);
        }

        /// <summary>Drops its destination.</summary>
        public void Stop() => World.Check(Native.enf_agent_follow_points(handle, null, UIntPtr.Zero));

        /// <summary>Stands it on the ground nearest to a position. It keeps its destination.</summary>
        public void Warp(Vec3 position) => World.Check(Native.enf_agent_warp(handle, World.ToNative(position)));

        /// <summary>Freezes it, or lets it go on. Others go round one that is paused.</summary>
        public void SetPaused(bool isPaused) => World.Check(Native.enf_agent_set_paused(handle, isPaused ? 1u : 0u));

        /// <summary>Changes its body or gait.</summary>
        public void SetSettings(AgentSettings settings) => World.Check(Native.enf_agent_set_settings(handle, &settings.raw));

        /// <summary>Takes it away.</summary>
        public void Remove() => World.Check(Native.enf_agent_remove(handle));

        /// <inheritdoc/>
        public bool Equals(Agent other) => world == other.world && handle.id == other.handle.id;

        /// <inheritdoc/>
        public override bool Equals(object other) => other is Agent && Equals((Agent)other);

        /// <inheritdoc/>
        public override int GetHashCode() => handle.id.GetHashCode();
    }
}
