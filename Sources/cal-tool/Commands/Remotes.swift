import CalKit
import CalSupport
import CalSync

extension Command {
    static let remotes: Command = Command(
        name: "remotes",
        summary: "List or remove the accounts, feeds and folders that are synced",
        operands: Operands("[ACTION NAME]", count: 0...2, kind: .choice(["list", "remove"])),
        details: """
            Actions:
              list          The remotes, what waits to be sent, and conflicts (the default)
              remove NAME   Stop syncing. The calendars stay, here and on the other side
            """,
        example: "remotes remove cloud.example.org",
        run: manageRemotes
    )
}

private func manageRemotes(_ context: Context) throws {
    let words = context.arguments.operands
    let store = try context.storeToSync()

    let isListing = words.isEmpty || words == ["list"]
    if !isListing {
        guard words.count == 2, words[0] == "remove", !words[1].isURL else {
            throw Failure.usage("remotes takes `list` or `remove NAME`")
        }
        try context.synchronize { try await $0.removeRemote(named: words[1]) }
    }

    if context.wantsJSON {
        let zone = try context.zone
        try context.console.write(jsonArray: store.remotes()) { JSON($0, in: zone) }
    } else if isListing {
        try list(store.remotes(), in: context)
    } else {
        try context.console.say("Removed the remote \(words[1].quoted). Its calendars are now local ones.")
    }
}

private func list(_ remotes: [Remote], in context: Context) throws {
    guard !remotes.isEmpty else {
        return try context.console.say("No remotes; add one with `cal-tool connect` or `cal-tool subscribe`.")
    }

    let zone = try context.zone
    for line in remotes.map({ $0.lines(in: zone) }).joined(separator: [""]) {
        try context.console.say(line)
    }
}

extension Remote {
    fileprivate func lines(in zone: Zone) -> [String] {
        var lines = ["\(name) (\(kind.rawValue))", "  Address    \(address)"]
        lines.append("  Last sync  " + (lastSync.map(zone.timestamp(for:)) ?? "never"))

        if !calendars.isEmpty {
            lines.append("  Calendars  " + calendars.map(\.name).joined(separator: ", "))
        }
        if pendingCount > 0 {
            lines.append("  To send    " + pendingCount.counted("item"))
        }
        return lines + conflicts.map { "  Conflict   " + $0.advice }
    }
}
