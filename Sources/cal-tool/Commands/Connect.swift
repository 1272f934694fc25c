import CalSync

extension Option {
    fileprivate static let only: Option = Option(
        "only", "NAME", help: "Sync just this calendar of the account; repeatable")
}

extension Command {
    static let connect: Command = Command(
        name: "connect",
        summary: "Keep a CalDAV account or a vdir folder in step with the store",
        operands: Operands("URL|FOLDER", count: 1...1, kind: .path, areSecret: true),
        options: Option.remoteSettings + [.only],
        details: """
            Give the server's host, your principal's URL, one calendar's URL, a vdir or a
            folder of vdirs. The calendars are synced at once, and then by `cal-tool sync`.
            The password comes from --password-command, $CAL_TOOL_PASSWORD or a prompt, and
            is never stored.
            """,
        example: "connect cloud.example.org --user me --password-command 'pass cloud'",
        run: connectRemote
    )
}

private func connectRemote(_ context: Context) throws {
    guard !context.arguments.has(.calendar) else {
        throw Failure.usage("connect has no use for --calendar; choose the account's calendars with --only NAME")
    }

    let address = context.arguments.operands[0]
    let only = context.arguments.values(of: .only)
    let options = try context.remoteOptions()

    let report = try context.synchronize { try await $0.connect(to: address, only: only, options: options) }
    try context.show(report, ifEmpty: "Connected, but found no calendar; `cal-tool calendars create` makes one.")
}
