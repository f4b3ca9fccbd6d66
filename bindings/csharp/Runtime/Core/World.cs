using System;
using System.Collections.Generic;
using Enfilade.Interop;

namespace Enfilade
{
    /// <summary>A level in play: its teams, their questions, a crowd and obstacles. Disposing it ends them all.</summary>
    public sealed unsafe class World : NativeObject
    {
        /// <summary>A world with no teams, agents or obstacles yet.</summary>
        public World(Level level) : base(Create(level))
        {
            Handedness = level.Handedness;
        }

        /// <summary>The axes in which it takes and gives points.</summary>
        public Handedness Handedness { get; }

        /// <summary>The default gait, with the body that suits the level.</summary>
        public AgentSettings DefaultAgentSettings
        {
            get
            {
                var settings = new AgentSettings();
                Check(Native.enf_world_default_agent_settings(Handle, &settings.raw));
                return settings;
            }
        }

        internal EnfWorld Handle => new EnfWorld { id = Id };

        /// <summary>Plays one frame: memory fades, waiting questions get the budget, and the crowd moves.</summary>
        public void Update(float seconds) => Check(Native.enf_world_update(Handle, seconds));

        /// <summary>Sets the steps that each update spends on waiting questions; 20,000 by default.</summary>
        public void SetBudget(int steps)
        {
            if (steps < 0) throw new ArgumentOutOfRangeException(nameof(steps), steps, "A budget cannot be negative.");
            Check(Native.enf_world_set_budget(Handle, (uint)steps));
        }

        /// <summary>Whether the line between two points in the air is clear.</summary>
        public bool CanSee(Vec3 eye, Vec3 target)
        {
            uint isClear;
            Check(Native.enf_world_can_see(Handle, ToNative(eye), ToNative(target), &isClear));
            return isClear != 0;
        }

        /// <summary>Adds a side, which knows of nothing yet.</summary>
        public Team AddTeam(TeamSettings settings = null)
        {
            var raw = (settings ?? new TeamSettings()).raw;
            EnfTeam team;
            Check(Native.enf_world_add_team(Handle, &raw, &team));
            return new Team(this, team);
        }

        /// <summary>Adds an agent on the ground nearest to a position.</summary>
        public Agent AddAgent(Vec3 position, AgentSettings? settings = null)
        {
            var raw = (settings ?? DefaultAgentSettings).raw;
            EnfAgent agent;
            Check(Native.enf_world_add_agent(Handle, ToNative(position), &raw, &agent));
            return new Agent(this, agent);
        }

        /// <summary>Adds a box that blocks walking and sight.</summary>
        /// <param name="bottom">The middle of its bottom.</param>
        /// <param name="size">Metres along its own axes.</param>
        /// <param name="yaw">Radians about y, in the game's own sense.</param>
        public Obstacle AddObstacle(Vec3 bottom, Vec3 size, float yaw = 0)
        {
            // Lengths are the same in a mirror.
            var lengths = Handedness.Right.ToNative(size);
            EnfObstacle obstacle;
            Check(Native.enf_world_add_obstacle(Handle, ToNative(bottom), lengths, Handedness.YawToNative(yaw), &obstacle));
            return new Obstacle(this, obstacle);
        }

        /// <summary>Fills a list with the state of every agent, oldest first.</summary>
        public void GetAgents(List<AgentState> agents) => Lists.Fetch(agents, this, this, sizeof(EnfAgentState),
            (world, buffer, capacity, count) => Native.enf_world_agents(world.Handle, (EnfAgentState*)buffer, capacity, count),
            (world, state) => new AgentState(world, (EnfAgentState*)state));

        /// <summary>Fills a list with the position of each place, in the order of a layer's values.</summary>
        public void GetPlaces(List<Vec3> places) => Lists.Fetch(places, this, this, sizeof(EnfVec3),
            (world, buffer, capacity, count) => Native.enf_world_places(world.Handle, (EnfVec3*)buffer, capacity, count),
            (world, place) => world.Handedness.ToGame(*(EnfVec3*)place));

        internal EnfVec3 ToNative(Vec3 point) => Handedness.ToNative(point);

        /// <summary>A handle is a struct, so one that was never assigned has no world.</summary>
        internal static World Of(World world, string kind) =>
            world ?? throw new InvalidOperationException($"This {kind} was never assigned.");

        internal override void Free(ulong id) => Native.enf_world_free(new EnfWorld { id = id });

        static ulong Create(Level level)
        {
            if (level == null) throw new ArgumentNullException(nameof(level));
            EnfWorld world;
            level.Check(Native.enf_world_create(level.Handle, &world));
            return world.id;
        }
    }
}
