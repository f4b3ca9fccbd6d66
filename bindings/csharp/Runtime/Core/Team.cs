using System;
using System.Collections.Generic;
using Enfilade.Interop;

namespace Enfilade
{
    /// <summary>A side in a world: what it is told, and what it is asked. Points are at the feet.</summary>
    public unsafe struct Team
    {
        readonly World world;
        readonly EnfTeam handle;

        internal Team(World world, EnfTeam handle)
        {
            this.world = world;
            this.handle = handle;
        }

        /// <summary>The world that it is in.</summary>
        public World World => World.Of(world, nameof(Team));

        /// <summary>One of the team has died.</summary>
        public void ReportDeath(Vec3 at) => World.Check(Native.enf_team_report_death(handle, World.ToNative(at)));

        /// <summary>An enemy, by the game's own number, is in view. Report it as often as you like.</summary>
        public void ReportSighting(int enemy, Vec3 at) =>
            World.Check(Native.enf_team_report_sighting(handle, unchecked((uint)enemy), World.ToNative(at)));

        /// <summary>An enemy has made a noise, with a loudness from 0 to 1. A hit is a noise of 1 at the shooter.</summary>
        public void ReportNoise(Vec3 at, float loudness) =>
            World.Check(Native.enf_team_report_noise(handle, World.ToNative(at), loudness));

        /// <summary>An enemy is dead, and no longer a threat.</summary>
        public void ReportKill(int enemy) => World.Check(Native.enf_team_report_kill(handle, unchecked((uint)enemy)));

        /// <summary>Fills a list with the enemies that it has seen or heard, and not yet forgotten.</summary>
        public void GetContacts(List<Contact> contacts) => Lists.Fetch(contacts, World, this, sizeof(EnfContact),
            (team, buffer, capacity, count) => Native.enf_team_contacts(team.handle, (EnfContact*)buffer, capacity, count),
            (team, contact) => new Contact(team.world.Handedness, (EnfContact*)contact));

        /// <summary>Fills an answer now, however long that takes. Finding no route or no position is an answer too.</summary>
        public void Ask(Question question, Answer answer)
        {
            var raw = question.ToNative(World.Handedness);
            world.Check(Native.enf_team_ask(handle, &raw, Answer.HandleOf(answer)));
            answer.WasFilledBy(world);
        }

        /// <summary>Queues a question for the world's updates, which take them in turn. Collect or cancel every ticket.</summary>
        public Ticket Submit(Question question)
        {
            var raw = question.ToNative(World.Handedness);
            EnfTicket ticket;
            world.Check(Native.enf_team_submit(handle, &raw, &ticket));
            return new Ticket(world, ticket);
        }

        /// <summary>Frees the position that a question reserved for a member.</summary>
        public void Release(int member) => World.Check(Native.enf_team_release(handle, unchecked((uint)member)));

        /// <summary>Gives it a layer of the game's own, or restores a saved one: a value for each place, or none to clear it.</summary>
        public void SetLayer(string name, float weight, float[] values)
        {
            if (values == null) throw new ArgumentNullException(nameof(values));
            fixed (byte* text = Utf8.Encode(name))
            fixed (float* first = values)
            {
                World.Check(Native.enf_team_set_layer(handle, text, weight, first, (UIntPtr)values.Length));
            }
        }

        /// <summary>A layer's value at each place, to draw or to save.</summary>
        public float[] GetLayer(string name)
        {
            fixed (byte* text = Utf8.Encode(name))
            {
                UIntPtr count;
                World.Check(Native.enf_team_layer(handle, text, null, UIntPtr.Zero, &count));
                var values = new float[(int)count];
                fixed (float* first = values) world.Check(Native.enf_team_layer(handle, text, first, count, &count));
                return values;
            }
        }
    }
}
