using System;
using System.Collections.Generic;

namespace Enfilade.Interop
{
    /// <summary>Fetches the library's lists. A callback takes its source as an argument, since one that captured it would allocate.</summary>
    static unsafe class Lists
    {
        public delegate EnfStatus Fill<TSource>(TSource source, void* buffer, UIntPtr capacity, UIntPtr* count);

        public delegate TItem Read<TSource, TItem>(TSource source, void* item);

        // Of 64-bit words, so that it is aligned for every struct.
        [ThreadStatic] static ulong[] scratch;

        /// <summary>Replaces the list's items. It allocates only if the list or this thread's scratch must grow.</summary>
        public static void Fetch<TSource, TItem>(
            List<TItem> list, NativeObject owner, TSource source, int itemBytes, Fill<TSource> fill, Read<TSource, TItem> read)
        {
            if (list == null) throw new ArgumentNullException(nameof(list));
            for (scratch = scratch ?? new ulong[256]; ;)
            {
                fixed (ulong* buffer = scratch)
                {
                    UIntPtr count;
                    var status = fill(source, buffer, (UIntPtr)(8L * scratch.Length / itemBytes), &count);
                    if (status == EnfStatus.ShortBuffer)
                    {
                        // Twice what is needed, so that a growing crowd seldom comes here.
                        scratch = new ulong[(long)count * itemBytes / 4];
                        continue;
                    }
                    owner.Check(status);
                    list.Clear();
                    for (long item = 0; item < (long)count; item++)
                    {
                        list.Add(read(source, (byte*)buffer + item * itemBytes));
                    }
                    return;
                }
            }
        }

        public static byte[] FetchBytes<TSource>(TSource source, Fill<TSource> fill) where TSource : NativeObject
        {
            for (var bytes = new byte[1024]; ;)
            {
                UIntPtr count;
                EnfStatus status;
                fixed (byte* buffer = bytes) status = fill(source, buffer, (UIntPtr)bytes.Length, &count);
                if (status != EnfStatus.ShortBuffer) source.Check(status);
                Array.Resize(ref bytes, checked((int)count));
                if (status == EnfStatus.Ok) return bytes;
            }
        }
    }
}
