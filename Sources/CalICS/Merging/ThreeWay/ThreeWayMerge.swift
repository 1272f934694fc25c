import CalDates
import CalEvents

/// The merge for two changes of a known base: by occurrence, then by property.
///
/// Where both sides changed one property differently, their value counts. An edit beats a deletion.
package struct ThreeWayMerge {
    package enum Parties {
        case peers
        /// I am the guest. My alarms stay, a higher `SEQUENCE` takes my answer back, and what they cancel is gone.
        case guestAndOrganizer
    }

    package private(set) var item: CalendarItem
    /// The names of the properties in which my change gave way to theirs.
    package private(set) var conflicts: Set<String> = []

    private let parties: Parties
    private let uid: String
    private let slots: Slots
    private let base: MergeSide
    private let mine: MergeSide
    private let theirs: MergeSide
    /// The zones that lines may name which were written for the merged series.
    private let frameZones: [Zone]
    /// The occurrences that one side deleted and the other edited.
    private var revived: Set<Slot> = []

    /// An item with no components stands for one that is deleted, or does not exist yet.
    package init(base: CalendarItem, mine: CalendarItem, theirs: CalendarItem, between parties: Parties = .peers)
        throws(ICSError)
    {
        let frame = Self.frame(base: base, mine: mine, theirs: theirs)
        self.parties = parties
        uid = theirs.uid
        item = theirs
        slots = Slots(seriesStart: frame?.start)
        frameZones = [frame?.start.zone].compactMap { $0 }
        self.base = MergeSide(base, frame: frame)
        self.mine = MergeSide(mine, frame: frame)
        self.theirs = MergeSide(theirs, frame: frame)

        // A series that one side deleted comes back whole, and not only in the occurrence that the other edited.
        if mine.componentCount == 0, base.componentCount > 0 {
            if self.theirs.saysSame(as: self.base) {
                item = mine
            }
        } else if theirs.componentCount == 0, base.componentCount > 0 {
            if !self.mine.saysSame(as: self.base) {
                item = mine
            }
        } else {
            item = CalendarItem(uid: uid, components: try mergedComponents())
        }
    }

    /// The main event whose start and rule the merged series will have.
    private static func frame(base: CalendarItem, mine: CalendarItem, theirs: CalendarItem) -> Event? {
        func main(of item: CalendarItem) -> ComponentReading? { item.components.first(where: \.isMainEvent) }
        func times(of item: CalendarItem) -> Fields.Field? { Fields(main(of: item)?.lines)[.times] }

        let haveTheyMoved = times(of: theirs) != times(of: base)
        var candidates = [mine, theirs]
        if haveTheyMoved {
            candidates.reverse()
        }
        return candidates.lazy.compactMap(main).first?.event?.withoutExclusions
    }

    private mutating func mergedComponents() throws(ICSError) -> [ComponentReading] {
        var components: [ComponentReading] = []
        // The main event comes last, since the overrides decide which of its exclusions stay.
        for slot in Set(mine.parts.keys).union(theirs.parts.keys).sorted(by: >) {
            guard var part = try mergedPart(in: slot) else { continue }
            if slot == .mainEvent {
                removeExclusionsOfRevivedOccurrences(from: &part)
            }
            components.append(try reading(of: part, in: slot))
        }
        return components.reversed()
    }

    private mutating func mergedPart(in slot: Slot) throws(ICSError) -> MergeSide.Part? {
        let instance = theirs.instances[slot] ?? mine.instances[slot]
        var old = try base.part(in: slot, instance: instance)
        var my = try mine.part(in: slot, instance: instance)
        let their = try theirs.part(in: slot, instance: instance)

        // What a guest has changed in the series holds for an occurrence that the organizer adds to it.
        if parties == .guestAndOrganizer, instance != nil, old == nil, my == nil {
            old = base.detailsOfSeries
            my = mine.detailsOfSeries
        }

        guard let my, let their else {
            let hasOrganizerRemovedIt = parties == .guestAndOrganizer && their == nil && old != nil
            guard !hasOrganizerRemovedIt else { return nil }
            return survivor(my ?? their, of: old, in: slot)
        }

        // An override that one side took away stays away, unless the other has changed it.
        if let old, !old.isImplied {
            let haveIDropped = my.isImplied && their.lines.saysSame(as: old.lines)
            let haveTheyDropped = their.isImplied && my.lines.saysSame(as: old.lines)
            guard !haveIDropped, !haveTheyDropped else { return nil }
        }

        let merge: ComponentMerge
        switch parties {
        case .peers:
            // What is said of one occurrence counts before what is said of its series.
            let winner: ComponentMerge.Side = their.isImplied ? .mine : .theirs
            merge = ComponentMerge(base: old?.lines, mine: my.lines, theirs: their.lines) { _ in winner }
        case .guestAndOrganizer:
            merge = ComponentMerge(base: old?.lines, guest: my.lines, organizer: their.lines)
        }
        if !my.isImplied, !their.isImplied {
            conflicts.formUnion(merge.conflicts)
        }

        guard !merge.isTheirs else { return their }
        let timeSource = merge.hasMyTimes ? my : their
        return MergeSide.Part(reading: timeSource.reading, lines: merge.result, isImplied: false)
    }

    /// What becomes of a component that only one side has.
    private mutating func survivor(_ part: MergeSide.Part?, of old: MergeSide.Part?, in slot: Slot) -> MergeSide.Part? {
        guard let part, !part.isImplied else { return nil }
        guard let old else { return part }
        guard !part.lines.saysSame(as: old.lines) else { return nil }

        revived.insert(slot)
        return part
    }

    private func removeExclusionsOfRevivedOccurrences(from main: inout MergeSide.Part) {
        guard !revived.isEmpty else { return }
        var ignoredWarnings = WarningLog(file: "")
        var times = TimeReader(main.lines, scope: scope(of: main, in: .mainEvent), log: &ignoredWarnings)

        main.lines.properties = main.lines.properties.flatMap { line -> [ContentLine] in
            guard line.name == "EXDATE" else { return [line] }
            let dates = line.splitIntoValues
            let kept = dates.filter { date in
                guard let time = times.time(date.value, of: date) else { return true }
                return !revived.contains(.override(slots.key(of: time, overrideStart: time)))
            }
            guard kept.count < dates.count else { return [line] }
            return kept
        }
    }

    private func reading(of part: MergeSide.Part, in slot: Slot) throws(ICSError) -> ComponentReading {
        guard part.lines != part.reading.lines else { return part.reading }
        return try part.reading.changed(to: part.lines, uid: uid, scope: scope(of: part, in: slot))
    }

    /// Lines of either side may be in a part. Where they disagree on a zone, the side that gave the times counts.
    private func scope(of part: MergeSide.Part, in slot: Slot) -> ZoneScope {
        var usage = part.reading.source.usage
        for side in [theirs, mine] {
            usage.formUnion(side.parts[slot]?.reading.source.usage ?? ZoneUsage())
        }
        return ZoneScope(usage, adding: frameZones)
    }
}

extension MergeSide {
    fileprivate func saysSame(as other: MergeSide) -> Bool {
        guard parts.count == other.parts.count else { return false }
        return parts.allSatisfy { slot, part in
            other.parts[slot]?.lines.saysSame(as: part.lines) == true
        }
    }
}
