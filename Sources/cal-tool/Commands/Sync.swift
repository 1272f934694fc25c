import CalSync

extension Option {
    fileprivate static let allowEmpty: Option = Option(
        "allow-empty", help: "Remove the events of a calendar that is empty or gone on the other side")
}

extension Command {
    static let sync: Command = Command(
        name: "sync",
        summary: "Send and fetch changes, for every remote or those named",
        operands: Operands("[REMOTE…]", count: 0...Int.max),
        options: [.dryRun, .allowEmpty],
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

    let options = SyncOptions(isDryRun: context.isDryRun, allowsEmpty: context.arguments.has(.allowEmpty))
    let report = try context.synchronize { try await $0.sync(names, options: options) }
    try context.show(report, ifEmpty: SyncReport.nothingToSync)
}
