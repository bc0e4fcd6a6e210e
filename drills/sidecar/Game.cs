// The drill's C# game. `run` says what each game reads and prints.

using System;
using System.Collections;
using System.Collections.Generic;
using System.Diagnostics;
using System.Globalization;
using System.Linq;
using Kith;

static class Game
{
    const double FrameSeconds = 1.0 / 60;

    static double Now => (double)Stopwatch.GetTimestamp() / Stopwatch.Frequency;

    static void Main(string[] args)
    {
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        string ticket = Console.ReadLine();
        double began = Now;
        using (var agent = new KithAgent(args[0], string.Join(" ", args.Skip(1))))
        {
            double listening = Now;
            agent.Join(ticket, new Hashtable { { "uplinkKbps", 20000 } });
            Console.WriteLine($"joined {agent.Process.Id} {1000 * (listening - began)} {1000 * (Now - began)}");
            double[] times = Console.ReadLine().Split(' ').Select(double.Parse).ToArray();
            var names = new Dictionary<long, string>();
            var delays = new List<KeyValuePair<string, double>>(10000);
            Action<string, double> note = (from, sent) =>
            {
                if (sent >= times[0]) delays.Add(new KeyValuePair<string, double>(from, 1000 * (Now - sent)));
            };
            agent.Entered += (player, channel, name) => names[player] = name;
            agent.Updated += update =>
            {
                if (names.ContainsKey(update.Player)) note(names[update.Player], BitConverter.ToDouble(update.Payload, 0));
            };
            var payload = new byte[1000];
            bool inCompany = false;
            for (double due = Now; Now < times[1]; agent.Poll((int)Math.Max(1000, 1e6 * (due - Now))))
            {
                if (Now < due) continue;
                due = Now + FrameSeconds / 2;
                inCompany = !inCompany;
                double sent = Now;
                BitConverter.GetBytes(sent).CopyTo(payload, 0);
                if (inCompany)
                {
                    agent.Publish("state", payload);
                    agent.MoveTo(2, 0);
                }
                else agent.Ask((result, failure) => note("sidecar", sent), "publish", "alone", payload);
            }
            foreach (var delay in delays) Console.WriteLine($"{delay.Key} {delay.Value}");
            Console.WriteLine("played");
            Console.ReadLine();
        }
    }
}
