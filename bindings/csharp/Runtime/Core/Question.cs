using Enfilade.Interop;

namespace Enfilade
{
    /// <summary>What a question is after.</summary>
    public enum Purpose
    {
        /// <summary>The cheapest way to the target.</summary>
        Route = (int)EnfPurpose.Route,
        /// <summary>Somewhere to hide from the target, within the range on foot; 10 m by default.</summary>
        Cover = (int)EnfPurpose.Cover,
        /// <summary>A line of fire at the target's side or back, within the range of it; 15 m by default.</summary>
        Flank = (int)EnfPurpose.Flank,
        /// <summary>Somewhere within 8 m to shoot the target from, at about the range; 15 m by default.</summary>
        FiringPosition = (int)EnfPurpose.FiringPosition,
        /// <summary>Somewhere further from the target and out of its sight, within the range on foot; 12 m by default.</summary>
        Retreat = (int)EnfPurpose.Retreat,
    }

    /// <summary>Where to go, and by which way. The team's other known enemies count as threats too.</summary>
    public struct Question
    {
        // Its points are filled in when it is asked, since only the world knows the axes.
        EnfQuestion raw;

        /// <summary>A question with the default range for its purpose.</summary>
        public Question(Purpose purpose, Vec3 from, Vec3 target) : this()
        {
            raw = Native.enf_default_question(unchecked((uint)purpose), default(EnfVec3), default(EnfVec3));
            From = from;
            Target = target;
        }

        /// <summary>What it is after.</summary>
        public Purpose Purpose => (Purpose)raw.purpose;

        /// <summary>Where the one who asks is standing.</summary>
        public Vec3 From { get; set; }

        /// <summary>A route's goal, or else the feet of the main threat.</summary>
        public Vec3 Target { get; set; }

        /// <summary>The way that the threat faces. If it is zero, the threat faces the one who asks.</summary>
        public Vec3 Facing { get; set; }

        /// <summary>Metres, as the purpose says.</summary>
        public float Range { get => raw.range; set => raw.range = value; }

        /// <summary>The radius in metres of the body that is to go. With 0, the default, it is the level's own.</summary>
        public float Radius { get => raw.radius; set => raw.radius = value; }

        /// <summary>Whether a route to a goal that cannot be reached leads as near as it can.</summary>
        public bool Partial { get => raw.partial != 0; set => raw.partial = value ? 1u : 0u; }

        /// <summary>The game's number for the one who asks. The position is then reserved for it, and others' are passed over.</summary>
        public int? Member { get; set; }

        internal EnfQuestion ToNative(Handedness axes)
        {
            var question = raw;
            question.from = axes.ToNative(From);
            question.target = axes.ToNative(Target);
            question.facing = axes.ToNative(Facing);
            question.has_member = Member.HasValue ? 1u : 0u;
            question.member = unchecked((uint)Member.GetValueOrDefault());
            return question;
        }
    }
}
