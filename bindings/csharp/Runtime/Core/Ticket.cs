using Enfilade.Interop;

namespace Enfilade
{
    /// <summary>A question that was submitted, until it is collected or cancelled.</summary>
    public struct Ticket
    {
        readonly World world;
        readonly EnfTicket handle;

        internal Ticket(World world, EnfTicket handle)
        {
            this.world = world;
            this.handle = handle;
        }

        World World => World.Of(world, nameof(Ticket));

        /// <summary>Fills an answer and spends the ticket, or gives false while the question waits.</summary>
        /// <exception cref="EnfiladeException">An obstacle has covered an end meanwhile. That spends the ticket too.</exception>
        public unsafe bool TryCollect(Answer answer)
        {
            uint isDone;
            World.Check(Native.enf_ticket_collect(handle, Answer.HandleOf(answer), &isDone));
            if (isDone != 0) answer.WasFilledBy(world);
            return isDone != 0;
        }

        /// <summary>Drops the question, answered or not.</summary>
        public void Cancel() => World.Check(Native.enf_ticket_cancel(handle));
    }
}
