// Walks in a circle, and says who it meets.
// Usage: mcs Walk.cs KithAgent.cs && mono Walk.exe kith agent < ticket.txt

using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using Kith;

static class Walk
{
    static void Main(string[] args)
    {
        using (var agent = new KithAgent(args[0], string.Join(" ", args.Skip(1))))
        {
            var me = agent.Join(Console.ReadLine());
            Console.WriteLine($"{me["name"]} is player {me["player"]} in {me["world"]}");
            var heard = new HashSet<long>();
            agent.Updated += update =>
            {
                if (heard.Add(update.Player))
                    Console.WriteLine($"{agent.Call("name", update.Player)} sent {update.Payload.Length} bytes, {update.Path}");
            };
            agent.Exited += (player, channel) => heard.Remove(player);
            agent.Ended += cause => { throw cause; };
            agent.Failed += cause => { throw cause; };
            for (double angle = 0; ; angle += 0.05)
            {
                agent.Poll();
                float x = 5 * (float)Math.Cos(angle), y = 5 * (float)Math.Sin(angle);
                agent.MoveTo(x, y);
                agent.Publish("state", BitConverter.GetBytes(x).Concat(BitConverter.GetBytes(y)).ToArray());
                Thread.Sleep(50);
            }
        }
    }
}
