/// Makes the lines of one member say something new, with as little change as will do.
///
/// 1. A line whose whole meaning is still wanted keeps its bytes.
/// 2. Another line takes on a wanted value, and keeps its place and the parameters that the model knows nothing of.
///    If no value is left for it, it goes.
/// 3. The values that are then still wanted follow the member's last line.
struct LineReplacement {
    /// What becomes of one line of the component.
    private enum Fate {
        case unrelated
        case kept
        case outdated(meaning: [ContentLine])
    }

    private let owns: (ContentLine) -> Bool
    /// What a line says, spelled as new lines would be: one for each value, and none if it is unreadable.
    private let meaningOf: (ContentLine) -> [ContentLine]
    /// Whether a time that names no zone is written anew, even if its meaning is the same.
    private let spellsOutTimes: Bool
    private var unplaced: Unplaced<ContentLine>

    init(
        with wanted: [ContentLine], spellsOutTimes: Bool, owns: @escaping (ContentLine) -> Bool,
        meaningOf: @escaping (ContentLine) -> [ContentLine]
    ) {
        self.owns = owns
        self.meaningOf = meaningOf
        self.spellsOutTimes = spellsOutTimes
        unplaced = Unplaced(wanted)
    }

    /// All lines of a component, with those of the member replaced.
    mutating func applied(to lines: [ContentLine]) -> [ContentLine] {
        // The lines that stay claim their values first, so that no changed line takes one of them.
        let fates = lines.map { fate(of: $0) }

        var updated: [ContentLine] = []
        var end: Int?
        for (line, fate) in zip(lines, fates) {
            switch fate {
            case .unrelated:
                updated.append(line)
            case .kept:
                updated.append(line)
                end = updated.count
            case .outdated(let meaning):
                updated += successors(of: line, meaning: meaning)
                end = updated.count
            }
        }

        updated.insert(contentsOf: unplaced.remaining, at: end ?? updated.count)
        return updated
    }

    private mutating func fate(of line: ContentLine) -> Fate {
        guard owns(line) else { return .unrelated }

        let meaning = meaningOf(line)
        let mustBeSpelledOut = spellsOutTimes && line.zoneName == nil
        guard !meaning.isEmpty, !mustBeSpelledOut, unplaced.removeAll(meaning) else {
            return .outdated(meaning: meaning)
        }
        return .kept
    }

    private mutating func successors(of line: ContentLine, meaning: [ContentLine]) -> [ContentLine] {
        let isList = meaning.count > 1
        if isList {
            let stillWanted = meaning.filter { unplaced.remove($0) }
            return stillWanted.map { line.changed(from: nil, to: $0) }
        }

        guard let successor = unplaced.removeFirst(where: line.isSucceeded(by:)) else { return [] }
        return [line.changed(from: meaning.first, to: successor)]
    }
}

extension ContentLine {
    /// Whether `other` is a new form of this line. One person's parameters must not pass to another.
    fileprivate func isSucceeded(by other: ContentLine) -> Bool {
        other.name == name && (!namesPerson || other.value == value)
    }

    /// This line with the value of `new`, and with those parameters of `new` that differ from `old`.
    fileprivate func changed(from old: ContentLine?, to new: ContentLine) -> ContentLine {
        let newParameters = new.parameters
        let modelled = (old?.parameters ?? []) + newParameters
        var changedNames = modelled.map(\.name).filter { old?[$0] != new[$0] }
        if Self.timeNames.contains(name) {
            // These say how to read the value, so they always go with it.
            changedNames += ["TZID", "VALUE"]
        }
        if let old, old.value != new.value {
            // These point to another form of the old value.
            changedNames += ["ALTREP", "VVENUE"]
        }

        var line = ContentLine(name, parameters, value: new.value)
        for changedName in changedNames {
            line = line.setting(changedName, to: newParameters.first { $0.name == changedName })
        }
        return line
    }
}

/// Values that are still to be placed, in their order. One value may be among them several times.
struct Unplaced<Element: Hashable> {
    private let elements: [Element]
    private var counts: [Element: Int] = [:]
    /// All elements before this index are placed.
    private var firstOpen = 0

    init(_ elements: [Element]) {
        self.elements = elements
        for element in elements {
            counts[element, default: 0] += 1
        }
    }

    var remaining: [Element] {
        var rest = self
        return elements.filter { rest.remove($0) }
    }

    /// Removes a value once, and tells whether it was there.
    mutating func remove(_ value: Element) -> Bool {
        guard let count = counts[value], count > 0 else { return false }
        counts[value] = count - 1
        return true
    }

    /// Removes the values if all of them are there, and tells whether they were.
    mutating func removeAll(_ values: [Element]) -> Bool {
        let needed = Unplaced(values).counts
        guard needed.allSatisfy({ counts[$0.key, default: 0] >= $0.value }) else { return false }
        counts.merge(needed, uniquingKeysWith: -)
        return true
    }

    mutating func removeFirst(where test: (Element) -> Bool) -> Element? {
        while firstOpen < elements.count, counts[elements[firstOpen]] == 0 {
            firstOpen += 1
        }

        guard let found = elements[firstOpen...].first(where: { test($0) && counts[$0] != 0 }) else { return nil }
        counts[found, default: 1] -= 1
        return found
    }
}
