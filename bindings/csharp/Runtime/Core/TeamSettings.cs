using Enfilade.Interop;

namespace Enfilade
{
    /// <summary>What a team's routes avoid. A metre costs 1, and each layer's value there times its weight.</summary>
    public sealed class TeamSettings
    {
        internal EnfTeamSettings raw = Native.enf_default_team_settings();

        /// <summary>The weight of each death within 3 m; 2 by default.</summary>
        public float Deaths { get => raw.deaths; set => raw.deaths = value; }

        /// <summary>The weight of each sighting within 3 m; 0.25 by default.</summary>
        public float Enemies { get => raw.enemies; set => raw.enemies = value; }

        /// <summary>The weight of open ground, which runs from 0 to 160; 0 by default, and 0.01 is mild.</summary>
        public float Exposure { get => raw.exposure; set => raw.exposure = value; }

        /// <summary>The weight of tight places, which run from 0 to 24; 0 by default.</summary>
        public float Narrow { get => raw.narrow; set => raw.narrow = value; }

        /// <summary>The weight of being away from walls, which runs from 0 to 1; 0 by default.</summary>
        public float Stealth { get => raw.stealth; set => raw.stealth = value; }

        /// <summary>The weight of each known enemy that can shoot there; 3 by default.</summary>
        public float Fire { get => raw.fire; set => raw.fire = value; }

        /// <summary>How many metres those enemies shoot; 20 by default.</summary>
        public float FireRange { get => raw.fire_range; set => raw.fire_range = value; }

        /// <summary>The seconds in which deaths and sightings fade to half; 120 by default, and infinity never forgets.</summary>
        public float HalfLife { get => raw.half_life; set => raw.half_life = value; }

        /// <summary>The seconds in which belief in an enemy's position fades to half; 5 by default.</summary>
        public float ContactHalfLife { get => raw.contact_half_life; set => raw.contact_half_life = value; }
    }
}
