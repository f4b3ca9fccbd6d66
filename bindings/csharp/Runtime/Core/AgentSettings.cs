using Enfilade.Interop;

namespace Enfilade
{
    /// <summary>An agent's body and gait. Start from <see cref="World.DefaultAgentSettings"/>.</summary>
    public struct AgentSettings
    {
        internal EnfAgentSettings raw;

        /// <summary>Metres that it keeps from other bodies. Its distance from walls is the level's.</summary>
        public float Radius { get => raw.radius; set => raw.radius = value; }

        /// <summary>Metres. Bodies that do not overlap in height ignore each other.</summary>
        public float Height { get => raw.height; set => raw.height = value; }

        /// <summary>Its top speed in metres a second; 3.5 by default.</summary>
        public float Speed { get => raw.speed; set => raw.speed = value; }

        /// <summary>Metres a second squared; 8 by default.</summary>
        public float Acceleration { get => raw.acceleration; set => raw.acceleration = value; }

        /// <summary>Radians a second at which its facing follows its velocity; a full turn by default.</summary>
        public float TurnRate { get => raw.turn_rate; set => raw.turn_rate = value; }

        /// <summary>Metres from the destination at which it has arrived; 0 by default.</summary>
        public float StoppingDistance { get => raw.stopping_distance; set => raw.stopping_distance = value; }

        /// <summary>Whether it slows so as to stop on arrival, as it does by default.</summary>
        public bool AutoBraking { get => raw.auto_braking != 0; set => raw.auto_braking = value ? 1u : 0u; }

        /// <summary>50 by default. The higher holds its course, and the lower makes way.</summary>
        public byte Priority { get => (byte)raw.priority; set => raw.priority = (uint)value; }
    }
}
