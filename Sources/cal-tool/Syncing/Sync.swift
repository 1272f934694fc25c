import CalKit
import CalSupport
import CalSync

extension Option {
    fileprivate static let allowEmpty = Option(
        "allow-empty", help: "Remove the events of a calendar that is empty or gone on the other side")
    fileprivate static let notify = Option("notify", help: "Also send meetings that the server would tell people of")
    fileprivate static let every = Option("every", "LENGTH", help: "How often --watch fetches; else every 15 minutes")
    fileprivate static let newAddress = Option("url", "URL", help: "For edit: the new address or folder")
    static let watch = Option("watch", help: "Stay running, and sync after each change and by the clock")
}

extension Command {
    static let sync = Command(
        name: "sync",
        summary: "Send and fetch changes, for every remote or those named",
        operands: Operands("[REMOTE…]", count: 0...Int.max, kind: .names(.remotes)),
        options: [.dryRun, .allowEmpty, .notify, .watch, .every],
        details: """
            Changes on both sides are merged. Where both changed the same property, the
            other side's value shows, and yours is kept for `cal-tool resolve`. The exit
            status is 3 after a new conflict or a failure, and 1 if every remote failed.
            To have --watch always run: systemctl --user enable --now cal-tool-sync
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

    if context.arguments.has(.watch) {
        for option in [Option.dryRun, .allowEmpty, .notify] {
            try context.refuseOption(option, because: "--watch runs while nobody looks")
        }
        let interval =
            try context.arguments.value(of: .every, EventDuration.init(parsing:))?.nominalSeconds ?? 15 * .minute
        guard interval > 0 else { throw Failure.usage("--every needs some time, such as 5m") }
        var watcher = SyncWatcher(context: context)
        return try watcher.run(names, every: .seconds(interval))
    }
    try context.refuseOption(.every, because: "only --watch syncs again")

    var options = SyncOptions(isDryRun: context.isDryRun, allowsEmpty: context.arguments.has(.allowEmpty))
    options.notifies = context.arguments.has(.notify)
    let report = try context.synchronize(remotes: names) { [options] in try await $0.sync(names, options: options) }
    try context.show(report, ifEmpty: SyncReport.nothingToSync)
}

extension Command {
    static let remotes = Command(
        name: "remotes",
        summary: "List, change or remove the accounts, feeds and folders that are synced",
        operands: Operands(
            "[ACTION NAME]", count: 0...2, kind: .choice(["list", "edit", "login", "remove"]),
            laterKind: .names(.remotes), areSecret: true),
        options: [.newAddress] + Option.login,
        details: """
            Actions:
              list          The remotes, what waits to be sent, and conflicts (the default)
              edit NAME     Change the address or the login. The calendars stay as they are
              login NAME    Repeat an OAuth login in the browser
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
    guard isListing || (words.count == 2 && words[0] != "list" && !words[1].isURL) else {
        throw Failure.usage("remotes takes `list`, `edit NAME`, `login NAME` or `remove NAME`")
    }
    let given = (context.arguments.command.options + [.encoding]).filter(context.arguments.has)
    guard given.isEmpty != (words.first == "edit") else {
        throw Failure.usage(
            given.first.map { "\($0.flag) belongs to `remotes edit`" }
                ?? "remotes edit needs something to change, such as --url or --password-command")
    }

    var sentence = ""
    switch words.first {
    case "edit":
        let (address, options) = (context.arguments[.newAddress], try context.remoteOptions())
        let before = try store.calendarsByRemote()[words[1]]?.map(\.name) ?? []
        try context.synchronize { try await $0.editRemote(named: words[1], address: address, options: options) }
        for name in Set(before).subtracting(try store.calendarsByRemote()[words[1]]?.map(\.name) ?? []).sorted() {
            context.console.warn("\(name.quoted) was not found there, and is now a local calendar")
        }
        sentence = "Changed the remote \(words[1].quoted)."
    case "login":
        try context.synchronize { try await $0.logIn(to: words[1]) }
        sentence = "Logged in to \(words[1].quoted)."
    case "remove":
        try context.synchronize { try await $0.removeRemote(named: words[1]) }
        sentence = "Removed the remote \(words[1].quoted). Its calendars are now local ones."
    default:
        break
    }

    if context.wantsJSON {
        let zone = try context.zone
        try context.console.write(jsonArray: store.remotes()) { RemoteJSON($0, in: zone) }
    } else if isListing {
        try list(store.remotes(), in: context)
    } else {
        try context.console.say(sentence)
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
