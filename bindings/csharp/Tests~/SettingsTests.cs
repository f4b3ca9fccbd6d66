using System.Linq;
using System.Text.RegularExpressions;
using Enfilade;
using static Test;

/// <summary>Each number of each setting is made wrong in turn. The library's refusal names the one that it reached.</summary>
static class SettingsTests
{
    static void EachNumberIsRefusedByName<T>(ErrorCode code, System.Func<T> make, System.Action<T> use)
    {
        foreach (var property in typeof(T).GetProperties().Where(it => it.PropertyType == typeof(float)))
        {
            object settings = make();
            property.SetValue(settings, -1f);
            string firstWord = Regex.Match(property.Name.Replace("Agent", ""), "[A-Z][a-z]+").Value;
            Refused(code, firstWord.ToLowerInvariant(), () => use((T)settings));
        }
    }

    public static void ATeamsAndAnAgents()
    {
        using (var world = Hybrid())
        {
            EachNumberIsRefusedByName(ErrorCode.BadValue, () => new TeamSettings(), it => world.AddTeam(it));
            EachNumberIsRefusedByName(ErrorCode.BadValue, () => world.DefaultAgentSettings, it => world.AddAgent(At(49, 7), it));
        }
    }

    public static void AnImports()
    {
        var floor = new Triangles(new[] { At(0, 0), At(0, 9), At(9, 0) }, new[] { 0, 1, 2 });
        EachNumberIsRefusedByName(ErrorCode.BadLevel, () => new ImportSettings(), it => Level.Bake(floor, Handedness.Right, it));
    }
}
