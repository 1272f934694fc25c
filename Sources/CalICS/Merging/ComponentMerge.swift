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
    private var isInvitation = false
    /// The fields in which the result differs from theirs. `nil` removes one.
    private var replacements: [Fields.Key: Fields.Field?] = [:]
    /// The keys of the fields that only I have, in my order.
    private var addedKeys: [Fields.Key] = []

    /// - Parameter winner: Whose value wins where both changed the field with that key.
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
                replacements[key] = Fields.Field(lines: [mergeAttendee(old, my, their, winner: winner(key))])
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

        self.init(base: base, mine: guest, theirs: organizer) { key in
            key == .alarms || key.name == "ATTENDEE" ? .mine : .theirs
        }
        // What the organizer says of the guest's answer is only the last that has reached them.
        conflicts.remove("ATTENDEE")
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
            placed.insert(key).inserted ? replacements[key] ?? nil : nil
        }

        merged.properties = theirs.properties.flatMap { line -> [ContentLine] in
            let parts = Fields.parts(of: line)
            guard parts.contains(where: { replacements[$0.key] != nil }) else { return [line] }
            return parts.flatMap { part -> [ContentLine] in
                replacements[part.key] == nil ? [part.line] : replacement(once: part.key)?.lines ?? []
            }
        }
        merged.children = theirs.children.flatMap { child -> [Component] in
            let key = Fields.Key(name: child.name)
            return replacements[key] == nil ? [child] : replacement(once: key)?.children ?? []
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

    /// If both have changed the categories, each gets those that the other has added, and loses those that it removed.
    static func joinCategories(of mine: inout Component, _ theirs: inout Component, since base: Component) {
        let lists = [base, mine, theirs].map { component in
            component.properties.filter { $0.name == "CATEGORIES" }.flatMap(\.splitIntoValues)
        }
        let (old, my, their) = (Set(lists[0].map(\.value)), Set(lists[1].map(\.value)), Set(lists[2].map(\.value)))
        guard my != old, their != old else { return }

        var wanted = my.union(their).subtracting(old).union(my.intersection(their))
        let joined = (lists[2] + lists[1]).filter { wanted.remove($0.value) != nil }
        mine.properties = mine.properties.filter { $0.name != "CATEGORIES" } + joined
        theirs.properties = theirs.properties.filter { $0.name != "CATEGORIES" } + joined
    }

    mutating func takeBackAnswers(since base: Component) {
        let invited = Dictionary(base.attendeeLines.map { ($0.addressKey, $0) }) { first, _ in first }
        for (index, line) in properties.enumerated() where line.name == "ATTENDEE" {
            guard let original = invited[line.addressKey] else { continue }
            properties[index] = line.copying("PARTSTAT", from: original)
        }
    }
}

/// A component as the parts that a three-way merge takes or leaves whole.
///
/// Most are all lines of one name. Start, end and rule are one field, and each attendee and listed date is its own.
struct Fields {
    struct Key: Hashable {
        /// The iCalendar name.
        let name: String
        /// What tells the fields of one name apart.
        var member = ""

        static let times = Key(name: "DTSTART")
        static let alarms = Key(name: "VALARM")
    }

    /// Two fields are equal if they say the same, however a server has ordered, quoted or escaped them.
    struct Field: Equatable {
        fileprivate(set) var lines: [ContentLine] = []
        fileprivate(set) var children: [Component] = []

        static func == (first: Field, second: Field) -> Bool {
            let isIdentical = first.lines == second.lines && first.children == second.children
            return isIdentical || first.meaning == second.meaning
        }

        fileprivate var meaning: [String] { (lines.map(\.meaning) + children.map(\.meaning)).sorted() }
    }

    /// The lines that say which version a component is, and never conflict.
    static let stampNames: Set<String> = ["DTSTAMP", "LAST-MODIFIED", "SEQUENCE"]

    /// The lines of the field ``Key/times``.
    static let timeNames: Set<String> = ["DTSTART", "DTEND", "DURATION", "DUE", "RRULE", "EXRULE"]

    /// In the order of their first lines.
    private(set) var keys: [Key] = []
    private var fields: [Key: Field] = [:]

    init(_ component: Component?) {
        for line in component?.properties ?? [] {
            for (key, part) in Self.parts(of: line) {
                update(key) { $0.lines.append(part) }
            }
        }
        for child in component?.children ?? [] {
            update(Key(name: child.name)) { $0.children.append(child) }
        }
    }

    subscript(key: Key) -> Field? { fields[key] }

    /// The fields that a line belongs to, each with its share of the line. A stamp belongs to none.
    static func parts(of line: ContentLine) -> [(key: Key, line: ContentLine)] {
        switch line.name {
        case _ where stampNames.contains(line.name):
            return []
        case _ where timeNames.contains(line.name):
            return [(.times, line)]
        case "ATTENDEE":
            return [(Key(name: line.name, member: line.addressKey), line)]
        case "EXDATE", "RDATE":
            return line.splitIntoValues.map { date in
                (Key(name: line.name, member: "\(date.zoneName ?? "") \(date.keyword)"), date)
            }
        default:
            return [(Key(name: line.name), line)]
        }
    }

    private mutating func update(_ key: Key, _ change: (inout Field) -> Void) {
        if fields[key] == nil {
            keys.append(key)
        }
        change(&fields[key, default: Field()])
    }
}

extension ContentLine {
    /// A line for each item of its list.
    var splitIntoValues: [ContentLine] {
        let values = listedValues
        guard values.count > 1 else { return [self] }
        return values.map { ContentLine(name, parameters, value: $0) }
    }

    fileprivate var meaning: String {
        // Programs add and drop VALUE where the value shows its kind anyway, and servers keep notes of their own.
        let settings = parameters.filter { $0.name != "VALUE" && !$0.name.hasPrefix("SCHEDULE-") }.map {
            "\($0.name)=\(self[$0.name] ?? "")"
        }
        var content = text
        if name == "RRULE" || name == "EXRULE", let rule = RecurrenceRule(value) {
            content = rule.description
        }
        return ([name] + settings.sorted() + [content]).joined(separator: "\n")
    }
}

extension Component {
    fileprivate var meaning: String {
        let parts = properties.map(\.meaning) + children.map(\.meaning)
        return ([name] + parts.sorted()).joined(separator: "\n\n")
    }

    /// Whether the two have equal fields, whatever their stamps.
    func saysSame(as other: Component) -> Bool {
        let ours = Fields(self)
        let theirs = Fields(other)
        return ours.keys.count == theirs.keys.count && ours.keys.allSatisfy { ours[$0] == theirs[$0] }
    }
}
