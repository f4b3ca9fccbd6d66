using Enfilade.Interop;

namespace Enfilade
{
    /// <summary>What an agent is doing, or why it is not moving.</summary>
    public enum AgentStatus
    {
        /// <summary>It has no destination. It still makes way for others.</summary>
        Idle = (int)EnfAgentStatus.Idle,
        /// <summary>Its search is waiting for a share of the crowd's budget.</summary>
        Waiting = (int)EnfAgentStatus.Waiting,
        /// <summary>It is following its path.</summary>
        Moving = (int)EnfAgentStatus.Moving,
        /// <summary>It has reached its destination.</summary>
        Arrived = (int)EnfAgentStatus.Arrived,
        /// <summary>No path leads to its destination, and it has come as near as it can.</summary>
        Unreachable = (int)EnfAgentStatus.Unreachable,
        /// <summary>Other bodies have kept it from getting nearer for two seconds, or stand round the same destination.</summary>
        Blocked = (int)EnfAgentStatus.Blocked,
        /// <summary>It is on a drop or a jump.</summary>
        OnLink = (int)EnfAgentStatus.OnLink,
        /// <summary>The game has paused it.</summary>
        Paused = (int)EnfAgentStatus.Paused,
        /// <summary>The ground under it is gone. It waits for that to change, or for a warp.</summary>
        OffMesh = (int)EnfAgentStatus.OffMesh,
    }

    /// <summary>Where an agent is, and what it is doing.</summary>
    public struct AgentState
    {
        internal unsafe AgentState(World world, EnfAgentState* state)
        {
            Agent = new Agent(world, state->agent);
            Status = (AgentStatus)state->status;
            Position = world.Handedness.ToGame(state->position);
            Velocity = world.Handedness.ToGame(state->velocity);
            Facing = world.Handedness.ToGame(state->facing);
        }

        /// <summary>Whose state it is.</summary>
        public Agent Agent { get; }

        /// <summary>What it is doing.</summary>
        public AgentStatus Status { get; }

        /// <summary>Where its feet are.</summary>
        public Vec3 Position { get; }

        /// <summary>How it moved in the last update, in metres a second.</summary>
        public Vec3 Velocity { get; }

        /// <summary>The level unit vector that it faces.</summary>
        public Vec3 Facing { get; }
    }
}
