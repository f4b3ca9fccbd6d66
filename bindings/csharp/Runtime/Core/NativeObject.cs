using System;
using System.Threading;
using Enfilade.Interop;

namespace Enfilade
{
    /// <summary>Owns something in the library until it is disposed or collected.</summary>
    // It is no SafeHandle, because that holds a pointer's width and these numbers have 64 bits everywhere.
    public abstract class NativeObject : IDisposable
    {
        long id;

        internal NativeObject(ulong id)
        {
            this.id = unchecked((long)id);
        }

        /// <summary>Frees it if the game has not.</summary>
        ~NativeObject()
        {
            Release();
        }

        /// <summary>Whether it has been disposed.</summary>
        public bool IsDisposed => Interlocked.Read(ref id) == 0;

        internal ulong Id
        {
            get
            {
                ThrowIfDisposed();
                return unchecked((ulong)Interlocked.Read(ref id));
            }
        }

        /// <summary>Frees it. Doing so again does nothing.</summary>
        public void Dispose()
        {
            Release();
            GC.SuppressFinalize(this);
        }

        internal abstract void Free(ulong id);

        /// <summary>Throws unless a call on this object went well, and keeps the object alive until then.</summary>
        internal void Check(EnfStatus status)
        {
            if (status == EnfStatus.BadHandle) ThrowIfDisposed();
            EnfiladeException.Check(status);
            GC.KeepAlive(this);
        }

        void ThrowIfDisposed()
        {
            if (IsDisposed) throw new ObjectDisposedException(GetType().Name);
        }

        void Release()
        {
            long freed = Interlocked.Exchange(ref id, 0);
            if (freed != 0) Free(unchecked((ulong)freed));
        }
    }
}
