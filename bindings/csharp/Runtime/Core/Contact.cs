using Enfilade.Interop;

namespace Enfilade
{
    /// <summary>An enemy that a team has seen or heard.</summary>
    public struct Contact
    {
        internal unsafe Contact(Handedness axes, EnfContact* contact)
        {
            Enemy = contact->is_seen != 0 ? unchecked((int)contact->enemy) : (int?)null;
            Position = axes.ToGame(contact->position);
            Age = contact->age;
            Confidence = contact->confidence;
        }

        /// <summary>The game's number for it, unless it has only been heard.</summary>
        public int? Enemy { get; }

        /// <summary>Where it was last seen or heard.</summary>
        public Vec3 Position { get; }

        /// <summary>Seconds since then.</summary>
        public float Age { get; }

        /// <summary>1 when it is seen, or a noise's loudness. It then fades.</summary>
        public float Confidence { get; }
    }
}
