import CalEvents
import CalSupport
import Foundation

/// Joins two changes of one component, field by field. Their lines keep their bytes and their order.
struct ComponentMerge {
    enum Side {
        case mine
        case theirs
    }

    /// The names of the properties that both sides changed, and differently.
    private(set) var conflicts: Set<String> = []

    private let mine: Component
    private let theirs: Component
    private let theirFields: Fields
    /// Whether `SEQUENCE` is theirs alone.
    private var isInvitation: Bool = false
    /// The fields that are not to be as they have them. `nil` removes one.
    private var replacements: [Fields.Key: Fields.Field?] = [:]
    /// The keys of the fields that only I have, in my order.
    private var addedKeys: [Fields.Key] = []

    /// - Parameter winner: Whose value counts where both changed the field with that key.
    init(base: Component?, mine: Component, theirs: Component, winner: (Fields.Key) -> Side) {
        self.mine = mine
        self.theirs = theirs
        theirFields = Fields(theirs)

        let baseFields = Fields(base)
        let myFields = Fields(mine)
        addedKeys = myFields.keys.filter { theirFields[$0] == nil }

        for key in theirFields.keys + addedKeys {
            let old = baseFields[key]
            let my = myFields[key]
            let their = theirFields[key]
            guard my != old, my != their else { continue }

            if their == old {
                replacements[key] = .some(my)
            } else if key.name == "ATTENDEE", let old = old?.lines.first, let my = my?.lines.first,
                let their = their?.lines.first
            {
                replacements[key] = Fields.Field(mergeAttendee(old, my, their, winner: winner(key)))
            } else {
                conflicts.insert(key.name)
                if winner(key) == .mine {
                    replacements[key] = .some(my)
                }
            }
        }
    }

    init(base: Component?, guest: Component, organizer: Component) {
        var guest = guest
        if let base, organizer.sequence > base.sequence {
            guest.takeBackAnswers(since: base)
        }

        self.init(base: base, mine: guest, theirs: organizer) { $0 == .alarms ? .mine : .theirs }
        isInvitation = true
    }

    /// Whether nothing of mine is in the result.
    var isTheirs: Bool { replacements.isEmpty }

    /// Whether the start, end and rule are mine.
    var hasMyTimes: Bool { replacements[.times] != nil }

    var result: Component {
        var merged = theirs
        var placed: Set<Fields.Key> = []
        func replacement(once key: Fields.Key) -> Fields.Field? {
            guard placed.insert(key).inserted else { return nil }
            return replacements[key] ?? nil
        }

        merged.properties = theirs.properties.flatMap { line -> [ContentLine] in
            let parts = Fields.parts(of: line)
            guard parts.contains(where: { replacements[$0.key] != nil }) else { return [line] }
            return parts.flatMap { part -> [ContentLine] in
                guard replacements[part.key] != nil else { return [part.line] }
                return replacement(once: part.key)?.lines ?? []
            }
        }
        merged.children = theirs.children.flatMap { child -> [Component] in
            let key = Fields.Key(name: child.name)
            guard replacements[key] != nil else { return [child] }
            return replacement(once: key)?.children ?? []
        }

        for field in addedKeys.compactMap(replacement(once:)) {
            merged.properties += field.lines
            merged.children += field.children
        }

        takeLaterStamps(into: &merged)
        return merged
    }

    /// Two people can change one attendee without conflict: one the answer, and the other the role.
    private mutating func mergeAttendee(_ base: ContentLine, _ mine: ContentLine, _ theirs: ContentLine, winner: Side)
        -> ContentLine
    {
        var merged = theirs
        for name in (mine.parameters + base.parameters).map(\.name) where mine[name] != base[name] {
            let isConflict = theirs[name] != base[name] && theirs[name] != mine[name]
            if isConflict {
                conflicts.insert(theirs.name)
            }
            if !isConflict || winner == .mine {
                merged = merged.copying(name, from: mine)
            }
        }
        return merged
    }

    /// The result is a version of its own, and newer than either side.
    private func takeLaterStamps(into merged: inout Component) {
        if !isInvitation, mine.sequence > theirs.sequence {
            merged.set(ContentLine("SEQUENCE", integer: mine.sequence))
        }

        guard let latest = [mine, theirs].compactMap(\.timeOfChange).max() else { return }
        merged.set(ContentLine("LAST-MODIFIED", date: latest + 1))
        if theirs["DTSTAMP"]?.date ?? .distantPast <= latest {
            merged.set(ContentLine("DTSTAMP", date: latest + 1))
        }
    }
}

extension Component {
    fileprivate var sequence: Int { self["SEQUENCE"]?.integer ?? 0 }

    fileprivate var timeOfChange: Date? { (self["LAST-MODIFIED"] ?? self["DTSTAMP"])?.date }

    fileprivate mutating func takeBackAnswers(since base: Component) {
        let invited = Dictionary(base.attendeeLines.map { ($0.addressKey, $0) }) { first, _ in first }
        for (index, line) in properties.enumerated() where line.name == "ATTENDEE" {
            guard let original = invited[line.addressKey] else { continue }
            properties[index] = line.copying("PARTSTAT", from: original)
        }
    }
}
