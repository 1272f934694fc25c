import CalKit
import CalSupport
import CalSync

extension Option {
    fileprivate static let allowEmpty = Option(
        "allow-empty", help: "Remove the events of a calendar that is empty or gone on the other side")
    fileprivate static let notify = Option("notify", help: "Also send meetings that the server would tell people of")
}

extension Command {
    static let sync = Command(
        name: "sync",
        summary: "Send and fetch changes, for every remote or those named",
        operands: Operands("[REMOTE…]", count: 0...Int.max),
        options: [.dryRun, .allowEmpty, .notify],
        details: """
            Changes on both sides are merged. Where both changed the same property, the
            other side's value shows, and yours is kept for `cal-tool resolve`. The exit
            status is 3 after a new conflict or a failure, and 1 if every remote failed.
            """,
        example: "sync --dry-run",
        run: syncRemotes
    )
}

private func syncRemotes(_ context: Context) throws {
    guard !context.arguments.has(.calendar) else {
        throw Failure.usage("sync has no use for --calendar; name a remote, as `cal-tool remotes` lists them")
    }

    let names = context.arguments.operands
    guard !names.contains(where: \.isURL) else {
        throw Failure.usage("sync takes the names of remotes; give a URL to `cal-tool connect` or `cal-tool subscribe`")
    }

    var options = SyncOptions(isDryRun: context.isDryRun, allowsEmpty: context.arguments.has(.allowEmpty))
    options.notifies = context.arguments.has(.notify)
    let report = try context.synchronize(remotes: names) { [options] in try await $0.sync(names, options: options) }
    try context.show(report, ifEmpty: SyncReport.nothingToSync)
}

extension Command {
    static let remotes = Command(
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
        try context.console.write(jsonArray: store.remotes()) { RemoteJSON($0, in: zone) }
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

private struct RemoteJSON: Encodable {
    let name: String
    let kind: String
    let url: String
    let calendars: [String]
    @Nullable var lastSync: String?
    let pending: Int
    let conflicts: [ConflictJSON]

    init(_ remote: Remote, in zone: Zone) {
        name = remote.name
        kind = remote.kind.rawValue
        url = remote.address
        calendars = remote.calendars.map(\.name)
        pending = remote.pendingCount
        conflicts = remote.conflicts.map(ConflictJSON.init)
        lastSync = remote.lastSync.map(zone.timestamp(for:))
    }
}
