import CalKit
import CalSupport

extension Command {
    static let edit: Command = Command(
        name: "edit", summary: "Change an event, or some of its occurrences", operands: Operands("ID", count: 1...1),
        options: [.on, .scope, .title] + Option.eventFields + [.dryRun],
        details: """
            An event that repeats needs --scope: this or following, with --on, or all.
            --start keeps the length; a time alone keeps the day, and a day alone keeps the
            time. Without --on, times are those of the first occurrence.
            --until or --count alone changes where the present rule stops. `--repeat none`,
            `--alarm none` and an empty --location, --description or --url remove those.
            """,
        example: "edit k3f9a2 --on friday --scope this --start 10:00"
    ) { context in
        let (typed, zone) = (try context.typedChanges(), try context.zone)
        guard !typed.isEmpty else {
            throw Failure.usage("nothing to change; give --title, --start or another option from `cal-tool help edit`")
        }
        var (edited, reach): (Occurrence?, String) = (nil, "")
        let saved = try context.changeNamedSeries(action: "editing") { series in
            let scope = try context.scope(for: series)
            let result = try context.editor.edit(
                series, at: context.namedOccurrence(in: series), scope: scope, typed: typed)
            (edited, reach) = (result.occurrence, scope.phrase(for: series))
            return result.series
        }
        guard let series = saved.last, let edited else { return }
        guard !context.wantsJSON else {
            // The store has the last word on a new series' ID.
            return try context.console.write(json: JSON(edited, in: zone).replacing("id", with: .string(series.id)))
        }
        let isDryRun = context.arguments.has(.dryRun)
        try context.console.say(
            "\(isDryRun ? "Would change" : "Changed") \(reach)\(edited.summary.quoted): \(try context.when(edited)).")
        if saved.count > 1, !isDryRun {
            try context.console.say("They are now a series of their own, with the ID \(series.id).")
        }
    }
}

extension EditScope {
    /// What stands before the title in a sentence about a change.
    func phrase(for series: EventSeries) -> String {
        guard series.repeats else { return "" }
        return switch self {
        case .this: "one occurrence of "
        case .following: "this and the following occurrences of "
        case .all: "every occurrence of "
        }
    }
}

extension JSON {
    fileprivate func replacing(_ key: String, with value: JSON) -> JSON {
        guard case .object(let fields) = self else { return self }
        return .object(fields.map { $0.key == key ? Field(key: key, value: value) : $0 })
    }
}
