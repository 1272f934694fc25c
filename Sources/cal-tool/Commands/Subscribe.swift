import CalSync

extension Command {
    static let subscribe: Command = Command(
        name: "subscribe",
        summary: "Mirror a feed on the web in a read-only calendar",
        operands: Operands("URL", count: 1...1, areSecret: true),
        options: Option.remoteSettings,
        details: """
            The URL starts with https, http or webcal. The calendar has the feed's own name,
            unless --calendar gives another. `cal-tool sync` brings it up to date. Since a
            feed's URL is often its password, only its host is ever shown.
            """,
        example: "subscribe webcal://example.org/holidays.ics --calendar Holidays",
        run: subscribeToFeed
    )
}

private func subscribeToFeed(_ context: Context) throws {
    let address = context.arguments.operands[0]
    let calendar = try context.targetCalendar()
    let options = try context.remoteOptions()

    let report = try context.synchronize { try await $0.subscribe(to: address, calendar: calendar, options: options) }
    try context.show(report, ifEmpty: "Subscribed.")
}
