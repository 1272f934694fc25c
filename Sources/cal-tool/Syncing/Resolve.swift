import CalKit
import CalSupport
import CalSync
import CalTerminal

extension Command {
    static let resolve = Command(
        name: "resolve",
        summary: "Show or settle a conflict that a sync has found",
        operands: Operands(
            "ID [mine|theirs]", count: 1...2, kind: .names(.ids), laterKind: .suggestions(["mine", "theirs"])),
        options: [.dryRun],
        details: """
            With only an ID, it shows both versions. `mine` brings your values back, and the
            next sync sends them. `theirs` keeps what shows now. `cal-tool remotes` lists
            the conflicts with their IDs.
            """,
        example: "resolve k3f9a2 mine",
        run: resolveConflict
    )
}

private func resolveConflict(_ context: Context) throws {
    let words = context.arguments.operands
    let store = try context.storeToSync()
    guard words.count == 2 else { return try show(store.conflict(identifiedBy: words[0]), in: context) }

    guard let side = SyncConflict.Side(rawValue: words[1]) else {
        throw Failure.usage("resolve takes mine or theirs after the ID, not \(words[1].quoted)")
    }
    guard !context.isDryRun else {
        let conflict = try store.conflict(identifiedBy: words[0])
        try show(conflict, in: context)
        return context.console.note(
            "Would keep \(side == .mine ? "your" : "their") version of \(conflict.summary.quoted).")
    }
    let conflict = try store.resolveConflict(words[0], keeping: side)

    let title = conflict.summary.quoted
    let sentence =
        side == .mine ? "Kept your version of \(title); `cal-tool sync` sends it." : "Kept their version of \(title)."
    try context.say(sentence, json: conflict.fullJSON.merging(["kept": side.rawValue]))
}

private func show(_ conflict: SyncConflict, in context: Context) throws {
    guard !context.wantsJSON else { return try context.console.write(json: conflict.fullJSON) }

    let heading = ["\(conflict.summary.quoted) in \(conflict.calendar.quoted) was changed on both sides."]
    let advice = ["Theirs shows now. Choose with `cal-tool resolve \(conflict.id) mine` or `theirs`."]
    let presentation = try context.presentation
    let paragraphs = [heading] + conflict.differences.map { $0.lines(presentation) } + [advice]

    for line in paragraphs.joined(separator: [""]) {
        try context.console.say(line)
    }
}

extension SyncConflict.Difference {
    private static let titles: [String: String] = [
        "SUMMARY": "Title",
        "DTSTART": "Time and repetition",
        "LOCATION": "Place",
        "DESCRIPTION": "Description",
        "STATUS": "Status",
        "CATEGORIES": "Categories",
        "ATTENDEE": "Attendee",
        "ORGANIZER": "Organizer",
        "VALARM": "Reminders",
    ]

    fileprivate func lines(_ presentation: Presentation) -> [String] {
        var title = Self.titles[property] ?? property
        let recurrenceID = theirEvent?.recurrenceID?.time ?? theirToDo?.recurrenceID
        if let occurrence = recurrenceID.map(presentation.words(for:)) ?? occurrence {
            title += ", in the occurrence of \(occurrence)"
        }

        func words(for written: [String], in event: Event?, or toDo: ToDo?) -> [String] {
            let ofEvent = event.flatMap { presentation.values(ofProperty: property, in: $0, writtenAs: written) }
            let ofToDo = toDo.flatMap { presentation.values(ofProperty: property, in: $0) }
            return ofEvent ?? ofToDo ?? written
        }
        var myWords = words(for: mine, in: myEvent, or: myToDo)
        var theirWords = words(for: theirs, in: theirEvent, or: theirToDo)

        // What differs may be something that words leave out.
        if myWords == theirWords {
            myWords = mine
            theirWords = theirs
        }
        return [title] + Self.rows(of: myWords, labelled: "  mine    ")
            + Self.rows(of: theirWords, labelled: "  theirs  ")
    }

    /// Later lines stand under the first, so that no value can be mistaken for the other side's.
    private static func rows(of parts: [String], labelled label: String) -> [String] {
        let lines = parts.flatMap { $0.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline) }
        guard let first = lines.first else { return [label + "(none)"] }

        let indent = String(repeating: " ", count: label.count)
        return [label + first] + lines.dropFirst().map { indent + $0 }
    }
}

struct ConflictJSON: Encodable {
    let id: String
    let uid: String
    let summary: String
    let properties: [String]

    init(_ conflict: SyncConflict) {
        id = conflict.id
        uid = conflict.uid
        summary = conflict.summary
        properties = conflict.properties
    }
}

private struct DifferenceJSON: Encodable {
    let property: String
    @Nullable var occurrence: String?
    let mine: [String]
    let theirs: [String]
}

extension SyncConflict {
    /// With both sides' values.
    fileprivate var fullJSON: some Encodable {
        let differences = differences.map {
            DifferenceJSON(property: $0.property, occurrence: $0.occurrence, mine: $0.mine, theirs: $0.theirs)
        }
        return ConflictJSON(self).merging(["calendar": calendar]).merging(["differences": differences])
    }
}
