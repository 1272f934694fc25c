import CalKit
import CalSupport
import Foundation

extension Command {
    static let trash = Command(
        name: "trash",
        summary: "List or bring back what was deleted in the last 30 days",
        operands: Operands("[ACTION] [ID…]", count: 0...Int.max, kind: .suggestions(["list", "restore", "empty"])),
        options: [.dryRun],
        details: """
            Actions:
              list          What you, an import or a sync deleted (the default)
              restore ID…   Bring events and to-dos back; with --calendar, into that one
              empty         Erase the deleted items and the undo history for good
            A single occurrence is not in the trash; `cal-tool undo` brings that back.
            """,
        example: "trash restore k3f9a2",
        run: manageTrash
    )
}

private func manageTrash(_ context: Context) throws {
    let ids = Array(context.arguments.operands.dropFirst())

    switch context.arguments.operands.first ?? "list" {
    case "list" where ids.isEmpty:
        try context.refuseOption(.dryRun, because: "a list changes nothing")
        try listTrash(context)
    case "restore" where !ids.isEmpty:
        let calendar = try context.targetCalendar()
        let report = try context.perform(ids.map { .restore($0, calendar: calendar) }, isNarrowed: false)
        try context.say(report, json: ["restored": report.effect.itemCount])
    case "empty" where ids.isEmpty:
        try context.refuseOption(.calendar, because: "the trash is emptied as a whole")
        let report = try context.perform([.emptyTrash])
        try context.say(report, json: ["erased": report.effect.itemCount])
    default:
        throw Failure.usage("trash takes `list`, `restore ID…` or `empty`")
    }
}

private func listTrash(_ context: Context) throws {
    let zone = try context.zone
    let calendars = context.arguments.values(of: .calendar).map { $0.lowercased() }
    let items = try context.storeToChange().trash().filter { item in
        calendars.isEmpty || calendars.contains(item.calendar.lowercased())
    }

    if context.wantsJSON {
        return try context.console.write(jsonArray: items) { item in
            [
                "id": item.id, "uid": item.uid, "calendar": item.calendar, "summary": item.summary,
                "deleted": zone.timestamp(for: item.deleted), "by": item.deleter.rawValue,
            ]
        }
    }

    for item in items {
        let deleter = item.deleter.rawValue.padding(toLength: "import".count, withPad: " ", startingAt: 0)
        try context.console.say(
            "\(item.id)  \(Day(item.deleted, in: zone))  \(deleter)  \(item.summary) [\(item.calendar)]")
    }
    if items.isEmpty {
        try context.console.say("The trash is empty.")
    }
}
