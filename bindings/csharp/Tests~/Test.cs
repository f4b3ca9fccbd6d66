using System;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using Enfilade;

/// <summary>Runs each public method of each class whose name ends in Tests, and holds what they share.</summary>
static class Test
{
    public static Vec3 At(float x, float z) => new Vec3(x, 0, z);

    public static Vec3 Eyes(float x, float z) => new Vec3(x, 1.6f, z);

    public static bool IsNear(Vec3 a, Vec3 b) => Math.Abs(a.X - b.X) + Math.Abs(a.Y - b.Y) + Math.Abs(a.Z - b.Z) < 0.3;

    public static World Hybrid(Handedness axes = Handedness.Right)
    {
        using (var level = Level.Open("hybrid", axes)) return new World(level);
    }

    public static void Play(World world, float seconds)
    {
        for (int frame = 0; frame < seconds * 20; frame++) world.Update(0.05f);
    }

    public static void Expect(bool holds, object seen = null, [CallerLineNumber] int line = 0)
    {
        if (!holds) throw new Exception($"the claim on line {line} is false. {seen}");
    }

    public static T Throws<T>(Action action, [CallerLineNumber] int line = 0) where T : Exception
    {
        try
        {
            action();
        }
        catch (T thrown)
        {
            return thrown;
        }
        throw new Exception($"nothing was thrown on line {line}");
    }

    public static void Refused(ErrorCode code, string words, Action action, [CallerLineNumber] int line = 0)
    {
        var thrown = Throws<EnfiladeException>(action, line);
        Expect(thrown.Code == code && thrown.Message.Contains(words), $"{thrown.Code}: {thrown.Message}", line);
    }

    static int Main()
    {
        var tests = Assembly.GetExecutingAssembly().GetTypes().Where(type => type.Name.EndsWith("Tests"))
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static)).ToList();
        int passed = 0;
        foreach (var test in tests)
        {
            try
            {
                test.Invoke(null, null);
                passed++;
            }
            catch (TargetInvocationException failure)
            {
                Console.Error.WriteLine($"{test.DeclaringType}.{test.Name}: {failure.InnerException}");
            }
        }
        Console.WriteLine($"{passed} of {tests.Count} C# tests passed");
        return passed > 0 && passed == tests.Count ? 0 : 1;
    }
}
