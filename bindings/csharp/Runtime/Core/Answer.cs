using System;
using System.Collections.Generic;
using Enfilade.Interop;

namespace Enfilade
{
    /// <summary>How a question ended.</summary>
    public enum AnswerStatus
    {
        /// <summary>The goal cannot be reached, and there is no route. A new answer says so too.</summary>
        Unreachable = (int)EnfAnswerStatus.Unreachable,
        /// <summary>The route leads to the goal, or to the position that was chosen.</summary>
        Complete = (int)EnfAnswerStatus.Complete,
        /// <summary>The next best: short of the goal, a flank that is only as far round as can be, or a retreat that is in sight.</summary>
        Partial = (int)EnfAnswerStatus.Partial,
        /// <summary>No position suits.</summary>
        Nowhere = (int)EnfAnswerStatus.Nowhere,
    }

    /// <summary>How a body holds itself.</summary>
    public enum Stance
    {
        /// <summary>Upright.</summary>
        Standing = (int)EnfStance.Standing,
        /// <summary>Hidden by low cover.</summary>
        Crouching = (int)EnfStance.Crouching,
        /// <summary>Flat on the ground.</summary>
        Prone = (int)EnfStance.Prone,
    }

    /// <summary>A position and the way there. Make one and reuse it, on one thread at a time.</summary>
    public sealed unsafe class Answer : NativeObject
    {
        EnfSummary summary;
        Handedness axes;
        World world;

        /// <summary>An empty answer, which any world can fill.</summary>
        public Answer() : base(Create()) { }

        /// <summary>How the question ended.</summary>
        public AnswerStatus Status => (AnswerStatus)summary.status;

        /// <summary>Where the route ends, if there is one.</summary>
        public Vec3? Position =>
            Status == AnswerStatus.Complete || Status == AnswerStatus.Partial ? axes.ToGame(summary.position) : (Vec3?)null;

        /// <summary>The route's length in metres.</summary>
        public double Length => summary.length;

        /// <summary>Its length, and what the team's layers added to that.</summary>
        public double Cost => summary.cost;

        /// <summary>The highest stance that hides the position from the threat; standing if none does, and for a plain route.</summary>
        public Stance Stance => (Stance)summary.stance;

        /// <summary>Whether standing up there gives a line of fire to the threat.</summary>
        public bool CanFire => summary.can_fire != 0;

        /// <summary>Fills a list with points to walk between in straight lines, with both ends.</summary>
        public void GetPoints(List<Vec3> points) => Lists.Fetch(points, this, this, sizeof(EnfVec3),
            (answer, buffer, capacity, count) => Native.enf_answer_points(HandleOf(answer), (EnfVec3*)buffer, capacity, count),
            (answer, point) => answer.axes.ToGame(*(EnfVec3*)point));

        /// <summary>Judges it again by what its team knows now, and gives a line for the position and a line for the route.</summary>
        public string Explain()
        {
            if (world == null) throw new InvalidOperationException("No question has filled this answer.");
            return Utf8.Decode(Lists.FetchBytes(this, (answer, buffer, capacity, count) =>
                Native.enf_world_explain(answer.world.Handle, HandleOf(answer), (byte*)buffer, capacity, count)));
        }

        internal static EnfAnswer HandleOf(Answer answer)
        {
            if (answer == null) throw new ArgumentNullException(nameof(answer));
            return new EnfAnswer { id = answer.Id };
        }

        internal void WasFilledBy(World filler)
        {
            fixed (EnfSummary* read = &summary) Check(Native.enf_answer_summary(HandleOf(this), read));
            world = filler;
            axes = filler.Handedness;
        }

        internal override void Free(ulong id) => Native.enf_answer_free(new EnfAnswer { id = id });

        static ulong Create()
        {
            EnfAnswer answer;
            EnfiladeException.Check(Native.enf_answer_create(&answer));
            return answer.id;
        }
    }
}
