// A client for Kith's sidecar, on the base class library alone. Copy this file into a Unity or Godot project.
// docs/sidecar.md lists the commands and events.

using System;
using System.Collections;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Net;
using System.Net.Sockets;
using System.Text;

namespace Kith
{
    public sealed class KithException : Exception
    {
        public readonly string Reason;

        public KithException(string reason, string message) : base(reason + ": " + message)
        {
            Reason = reason;
        }
    }

    public struct Update
    {
        public long Player;
        public string Channel;
        public byte[] Payload;
        public long Sequence;
        public long SentMs;
        public string Path;
    }

    /// <summary>
    /// Starts a sidecar and drives it. Use it from one thread, and call Poll every frame: handlers run there.
    /// Values come as null, bool, long, double, string, byte[], object[] and Dictionary&lt;string, object&gt;.
    /// </summary>
    public sealed class KithAgent : IDisposable
    {
        public event Action<Update> Updated;

        /// <summary>Player, channel and the player's name.</summary>
        public event Action<long, string, string> Entered;

        /// <summary>Player and channel.</summary>
        public event Action<long, string> Exited;

        /// <summary>Player, channel and payload.</summary>
        public event Action<long, string, byte[]> MessageReceived;

        /// <summary>Player, or 0 for the backend, and payload.</summary>
        public event Action<long, byte[]> BroadcastReceived;

        /// <summary>A command failed that had no handler of its own.</summary>
        public event Action<KithException> Failed;

        /// <summary>The player is no longer in the world or the room.</summary>
        public event Action<KithException> Ended;

        /// <summary>Every event, those of rooms included: its name, and then its fields.</summary>
        public event Action<object[]> Received;

        public readonly Process Process;

        readonly Socket socket = new Socket(AddressFamily.InterNetwork, SocketType.Stream, ProtocolType.Tcp);
        readonly BinaryWriter outgoing = new BinaryWriter(new MemoryStream());
        readonly Queue<object[]> events = new Queue<object[]>();
        readonly Dictionary<long, Action<object, KithException>> calls =
            new Dictionary<long, Action<object, KithException>>();
        byte[] incoming = new byte[1 << 18];
        int incomingBytes;
        long lastCall;

        /// <summary>For example ("sidecar/bin/kith-agent"), or ("kith", "agent").</summary>
        public KithAgent(string program, string arguments = "")
        {
            Process = Process.Start(new ProcessStartInfo(program, arguments)
            {
                UseShellExecute = false, CreateNoWindow = true, RedirectStandardOutput = true
            });
            string[] words = (Process.StandardOutput.ReadLine() ?? "").Split(' ');
            if (words.Length < 4 || words[0] != "kith-agent" || words[1] != "1")
            {
                Dispose();
                throw new IOException(program + " did not start a sidecar of version 1");
            }
            socket.NoDelay = true;
            socket.Connect(IPAddress.Loopback, int.Parse(words[2]));
            socket.Send(Encoding.ASCII.GetBytes(words[3]));
        }

        public void MoveTo(double x, double y, double z = 0) => Tell("move", x, y, z);

        public void Publish(string channel, byte[] payload) => Tell("publish", channel, payload);

        public void Broadcast(byte[] payload) => Tell("broadcast", payload);

        public void Send(long player, string channel, byte[] payload, string delivery = "RELIABLE") =>
            Tell("send", player, channel, payload, delivery);

        /// <summary>Joins a world or a room, and waits. To keep frames coming meanwhile, Ask for "join".</summary>
        public Dictionary<string, object> Join(string ticket, IDictionary options = null) =>
            (Dictionary<string, object>)Call("join", ticket, options ?? new Hashtable());

        public Dictionary<string, object> Host(IDictionary options = null) =>
            (Dictionary<string, object>)Call("host", options ?? new Hashtable());

        /// <summary>Does not wait. A failure goes to Failed.</summary>
        public void Tell(string command, params object[] arguments) => Write(command, 0, arguments);

        /// <summary>Does not wait. A later Poll gives the handler the result, or else the failure.</summary>
        public void Ask(Action<object, KithException> handler, string command, params object[] arguments)
        {
            Write(command, ++lastCall, arguments);
            calls[lastCall] = handler;
        }

        /// <summary>Waits for the result. Events that come meanwhile are kept for Poll.</summary>
        public object Call(string command, params object[] arguments)
        {
            Write(command, ++lastCall, arguments);
            object[] answer;
            do answer = Receive(-1, lastCall); while (answer == null);
            if ((string)answer[0] == "failed") throw Failure(answer, 2);
            return answer[2];
        }

        /// <summary>Runs the handlers of what has come. Waits up to that long if nothing has.</summary>
        public void Poll(int microseconds = 0)
        {
            Receive(events.Count > 0 ? 0 : microseconds, -1);
            while (events.Count > 0) Dispatch(events.Dequeue());
        }

        /// <summary>The sidecar then leaves the world and exits by itself.</summary>
        public void Dispose()
        {
            socket.Close();
            Process.Dispose();
        }

        void Dispatch(object[] e)
        {
            Received?.Invoke(e);
            switch ((string)e[0])
            {
                case "update":
                    Updated?.Invoke(new Update
                    {
                        Player = (long)e[1], Channel = (string)e[2], Payload = (byte[])e[3],
                        Sequence = (long)e[4], SentMs = (long)e[5], Path = (string)e[6]
                    });
                    break;
                case "enter": Entered?.Invoke((long)e[1], (string)e[2], (string)e[3]); break;
                case "exit": Exited?.Invoke((long)e[1], (string)e[2]); break;
                case "message": MessageReceived?.Invoke((long)e[1], (string)e[2], (byte[])e[3]); break;
                case "broadcast": BroadcastReceived?.Invoke((long)e[1], (byte[])e[2]); break;
                case "end": Ended?.Invoke(Failure(e, 1)); break;
                case "done": Answer((long)e[1], e[2], null); break;
                case "failed": Answer((long)e[1], null, Failure(e, 2)); break;
            }
        }

        void Answer(long call, object result, KithException failure)
        {
            Action<object, KithException> handler;
            if (calls.TryGetValue(call, out handler) && calls.Remove(call)) handler(result, failure);
            else if (failure != null) Failed?.Invoke(failure);
        }

        static KithException Failure(object[] e, int at) => new KithException((string)e[at], (string)e[at + 1]);

        // Queues the frames that have come, but for the answer to the awaited call, which it returns.
        object[] Receive(int microseconds, long awaited)
        {
            if (!socket.Poll(microseconds, SelectMode.SelectRead)) return null;
            if (incomingBytes == incoming.Length) Array.Resize(ref incoming, 2 * incoming.Length);
            int count = socket.Receive(incoming, incomingBytes, incoming.Length - incomingBytes, SocketFlags.None);
            if (count == 0) throw new IOException("The sidecar has exited");
            incomingBytes += count;

            var reader = new BinaryReader(new MemoryStream(incoming, 0, incomingBytes));
            object[] answer = null;
            int used = 0;
            while (incomingBytes - used >= 4)
            {
                int end = used + 4 + reader.ReadInt32();
                if (end > incomingBytes) break;
                var frame = new List<object>(8);
                while (reader.BaseStream.Position < end) frame.Add(Decode(reader));
                bool answers = frame[0].Equals("done") || frame[0].Equals("failed");
                if (answers && (long)frame[1] == awaited) answer = frame.ToArray();
                else events.Enqueue(frame.ToArray());
                used = end;
            }
            incomingBytes -= used;
            Buffer.BlockCopy(incoming, used, incoming, 0, incomingBytes);
            return answer;
        }

        void Write(string command, long call, object[] arguments)
        {
            var frame = (MemoryStream)outgoing.BaseStream;
            frame.SetLength(0);
            outgoing.Write(0);
            Encode(command);
            Encode(call);
            foreach (object argument in arguments) Encode(argument);
            frame.Position = 0;
            outgoing.Write((int)frame.Length - 4);
            socket.Send(frame.GetBuffer(), (int)frame.Length, SocketFlags.None);
        }

        void Encode(object value)
        {
            if (value == null) Tag('n');
            else if (value is bool) Tag((bool)value ? 't' : 'f');
            else if (value is double || value is float) Tag('d').Write(Convert.ToDouble(value));
            else if (value is string) Sized('s', Encoding.UTF8.GetBytes((string)value));
            else if (value is byte[]) Sized('b', (byte[])value);
            else if (value is IDictionary)
            {
                Tag('m').Write(((IDictionary)value).Count);
                foreach (DictionaryEntry entry in (IDictionary)value)
                {
                    Encode(entry.Key);
                    Encode(entry.Value);
                }
            }
            else if (value is ICollection)
            {
                Tag('l').Write(((ICollection)value).Count);
                foreach (object each in (ICollection)value) Encode(each);
            }
            else Tag('i').Write(Convert.ToInt64(value));
        }

        void Sized(char tag, byte[] bytes)
        {
            Tag(tag).Write(bytes.Length);
            outgoing.Write(bytes);
        }

        BinaryWriter Tag(char tag)
        {
            outgoing.Write((byte)tag);
            return outgoing;
        }

        static object Decode(BinaryReader reader)
        {
            switch ((char)reader.ReadByte())
            {
                case 'n': return null;
                case 't': return true;
                case 'f': return false;
                case 'i': return reader.ReadInt64();
                case 'd': return reader.ReadDouble();
                case 's': return Encoding.UTF8.GetString(reader.ReadBytes(reader.ReadInt32()));
                case 'b': return reader.ReadBytes(reader.ReadInt32());
                case 'l':
                    var list = new object[reader.ReadInt32()];
                    for (int i = 0; i < list.Length; i++) list[i] = Decode(reader);
                    return list;
                case 'm':
                    var map = new Dictionary<string, object>();
                    for (int left = reader.ReadInt32(); left > 0; left--) map[(string)Decode(reader)] = Decode(reader);
                    return map;
                default: throw new IOException("The sidecar sent a value of an unknown kind");
            }
        }
    }
}
