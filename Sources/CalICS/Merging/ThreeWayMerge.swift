import CalDates
import CalEvents
import CalSupport

/// The merge for two changes of a known base: by occurrence, then by property.
///
/// Where both sides changed one property differently, their value wins. An edit beats a deletion.
package struct ThreeWayMerge {
    package enum Parties {
        case peers
        /// I am the guest. My alarms stay, a higher `SEQUENCE` takes my answer back, and what they cancel is gone.
        case guestAndOrganizer
        /// I am a guest, and the change is not the organizer's update. SOGo still passes their categories on to me.
        case guestAndServer
        /// I am the organizer. An answer to a time that I have changed is dropped.
        case organizerAndGuests

        /// Those of an item that has changed here and on its server.
        package init(base: CalendarItem, there: CalendarItem, owner: OwnAddresses) {
            let organizer = there.events.lazy.compactMap(\.organizer).first
            let isUpdate = there.highestSequence > base.highestSequence
            if organizer.map(owner.contains) == true {
                self = .organizerAndGuests
            } else {
                let isGuest = organizer != nil && there.events.contains { $0.attendees.contains(where: owner.contains) }
                self = isGuest ? (isUpdate ? .guestAndOrganizer : .guestAndServer) : .peers
            }
        }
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
    /// The zone of the merged series' start, which rewritten lines may name.
    private let startZones: [Zone]
    /// The occurrences that one side deleted and the other edited.
    private var revived: Set<Slot> = []
    /// The main event whose start and rule the merged series has, without its exclusions.
    private let mergedMain: Event?

    /// An item with no components stands for one that is deleted, or does not exist yet.
    package init(base: CalendarItem, mine: CalendarItem, theirs: CalendarItem, between parties: Parties = .peers)
        throws(ICSError)
    {
        mergedMain = Self.mergedMain(base: base, mine: mine, theirs: theirs)
        self.parties = parties
        uid = theirs.uid
        item = theirs
        slots = Slots(seriesStart: mergedMain?.start)
        startZones = [mergedMain?.start.zone].compactMap(\.self)
        self.base = MergeSide(base, mergedMain: mergedMain)
        self.mine = MergeSide(mine, mergedMain: mergedMain)
        self.theirs = MergeSide(theirs, mergedMain: mergedMain)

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
    private static func mergedMain(base: CalendarItem, mine: CalendarItem, theirs: CalendarItem) -> Event? {
        func main(of item: CalendarItem) -> ComponentReading? { item.components.first(where: \.isMainEvent) }
        func times(of item: CalendarItem) -> Fields.Field? { Fields(main(of: item)?.lines)[.times] }

        let haveTheyMoved = times(of: theirs) != times(of: base)
        let candidates = haveTheyMoved ? [theirs, mine] : [mine, theirs]
        return candidates.lazy.compactMap(main).first?.event?.withoutExclusions
    }

    private mutating func mergedComponents() throws(ICSError) -> [ComponentReading] {
        var components: [ComponentReading] = []
        // The main event comes last, since the overrides decide which of its exclusions stay.
        for slot in Set(mine.parts.keys).union(theirs.parts.keys).sorted(by: >) {
            guard var part = try mergedPart(in: slot) else { continue }
            if slot == .mainEvent {
                removeExclusionsOfRevivedOccurrences(from: &part)
                part.lines.properties += instancesToRestore.map { ContentLine("RDATE", time: $0) }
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
            return hasOrganizerRemovedIt ? nil : survivor(my ?? their, of: old, in: slot)
        }

        // An override that one side took away stays away, unless the other has changed it.
        if let old, !old.isImplied {
            let haveIDropped = my.isImplied && their.lines.saysSame(as: old.lines)
            let haveTheyDropped = their.isImplied && my.lines.saysSame(as: old.lines)
            guard !haveIDropped, !haveTheyDropped else { return nil }
        }

        let merge: ComponentMerge
        var (myLines, theirLines) = (my.lines, their.lines)
        if parties == .guestAndServer || parties == .guestAndOrganizer, let old {
            Component.joinCategories(of: &myLines, &theirLines, since: old.lines)
        }

        switch parties {
        case .peers, .guestAndServer, .organizerAndGuests:
            if parties == .organizerAndGuests, let old, Fields(my.lines)[.times] != Fields(old.lines)[.times] {
                theirLines.takeBackAnswers(since: old.lines)
            }

            // What is said of one occurrence wins over what is said of its series.
            let winner: ComponentMerge.Side = their.isImplied ? .mine : .theirs
            merge = ComponentMerge(base: old?.lines, mine: myLines, theirs: theirLines) { _ in winner }
        case .guestAndOrganizer:
            merge = ComponentMerge(base: old?.lines, guest: myLines, organizer: theirLines)
        }
        if !my.isImplied, !their.isImplied {
            conflicts.formUnion(merge.conflicts)
        }

        guard !merge.isTheirs || theirLines != their.lines else { return their }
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

    /// Those of the revived occurrences that the rule no longer gives. Readers pass over an override with no instance.
    private var instancesToRestore: [EventTime] {
        let instances = revived.sorted().compactMap { theirs.instances[$0] ?? mine.instances[$0] }
        return instances.filter { mergedMain?.override(ofInstanceAt: $0, viewer: .utc) == nil }
    }

    private func removeExclusionsOfRevivedOccurrences(from main: inout MergeSide.Part) {
        guard !revived.isEmpty else { return }
        var ignoredWarnings = WarningLog()
        var times = TimeReader(main.lines, scope: scope(of: main, in: .mainEvent), log: &ignoredWarnings)

        main.lines.properties = main.lines.properties.flatMap { line -> [ContentLine] in
            guard line.name == "EXDATE" else { return [line] }
            let dates = line.splitIntoValues
            let kept = dates.filter { date in
                guard let time = times.time(date.value, of: date) else { return true }
                return !revived.contains(.override(slots.key(of: time, overrideStart: time)))
            }
            return kept.count < dates.count ? kept : [line]
        }
    }

    private func reading(of part: MergeSide.Part, in slot: Slot) throws(ICSError) -> ComponentReading {
        guard part.lines != part.reading.lines else { return part.reading }
        return try part.reading.changed(to: part.lines, uid: uid, scope: scope(of: part, in: slot))
    }

    /// Lines of either side may be in a part. Where they disagree on a zone, the side that gave the times wins.
    private func scope(of part: MergeSide.Part, in slot: Slot) -> ZoneScope {
        var usage = part.reading.source.usage
        for side in [theirs, mine] {
            usage.formUnion(side.parts[slot]?.reading.source.usage ?? ZoneUsage())
        }
        return ZoneScope(usage, adding: startZones)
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

/// One of the three items of a merge, with its exceptions moved to the instances of the merged series.
///
/// If one side moves a series from nine to ten, the other side's exception for a Tuesday at nine means that Tuesday
/// at ten.
struct MergeSide {
    /// A component as this side has it, or as its series implies it.
    struct Part {
        let reading: ComponentReading
        var lines: Component
        let isImplied: Bool
    }

    private let main: Event?
    /// The main event whose start and rule the merged series has, without its exclusions.
    private let mergedMain: Event?
    private let slots: Slots
    private var impliedOverrides: ImpliedOverrides
    private(set) var parts: [Slot: Part] = [:]
    /// The instance of the merged series that each override is on.
    private(set) var instances: [Slot: EventTime] = [:]

    init(_ item: CalendarItem, mergedMain: Event?) {
        main = item.events.first { $0.recurrenceID == nil }
        self.mergedMain = mergedMain
        slots = Slots(seriesStart: mergedMain?.start)
        impliedOverrides = ImpliedOverrides(uid: item.uid, slots: Slots(seriesStart: main?.start))

        for component in item.components {
            impliedOverrides.add(component)
            add(component)
        }
    }

    /// The component in a slot. For an occurrence with no override it is what the series says, unless that lacks it.
    func part(in slot: Slot, instance: EventTime?) throws(ICSError) -> Part? {
        if let part = parts[slot] {
            return part
        }
        guard let instance, let implied = try impliedOverrides.override(ofInstanceAt: ownInstance(for: instance)) else {
            return nil
        }

        var lines = implied.lines
        lines.set(ContentLine("RECURRENCE-ID", time: instance))
        return Part(reading: implied, lines: lines, isImplied: true)
    }

    /// What the main event says of any occurrence, without when it is.
    var detailsOfSeries: Part? {
        guard let main = parts[.mainEvent] else { return nil }
        var lines = main.lines
        lines.properties.removeAll { Fields.timeNames.contains($0.name) || ContentLine.timeNames.contains($0.name) }
        return Part(reading: main.reading, lines: lines, isImplied: true)
    }

    private var hasOtherStart: Bool {
        guard let main, let mergedMain else { return false }
        return main.start != mergedMain.start
    }

    private mutating func add(_ component: ComponentReading) {
        var part = Part(reading: component, lines: component.lines, isImplied: false)
        guard let event = component.event, let id = event.recurrenceID else {
            if component.isMainEvent {
                realignExclusions(in: &part.lines)
            }
            parts[slots[component]] = part
            return
        }

        let instance = mergedInstance(for: id.time)
        if instance != id.time, let written = part.lines["RECURRENCE-ID"] {
            part.lines.set(ContentLine("RECURRENCE-ID", time: instance).copying("RANGE", from: written))
        }
        let slot = Slot.override(slots.key(of: instance, overrideStart: event.start))
        parts[slot] = part
        instances[slot] = instance
    }

    private func realignExclusions(in lines: inout Component) {
        guard hasOtherStart, let main else { return }
        lines.properties.removeAll { $0.name == "EXDATE" }
        lines.properties += main.excludedDates.map { ContentLine("EXDATE", time: mergedInstance(for: $0)) }
    }

    private func mergedInstance(for time: EventTime) -> EventTime {
        guard hasOtherStart, let main, let mergedMain else { return time }
        return mergedMain.counterpart(of: time, inSeriesStartingAt: main.start) ?? time
    }

    private func ownInstance(for time: EventTime) -> EventTime {
        guard hasOtherStart, let main, let mergedMain else { return time }
        return main.withoutExclusions.counterpart(of: time, inSeriesStartingAt: mergedMain.start) ?? time
    }
}

extension Event {
    var withoutExclusions: Event {
        var event = self
        event.excludedDates = []
        return event
    }

    /// The instance of this main event that stands for `time` in another version of the series: the one on the same
    /// day, or else the one that has moved as far as the start.
    fileprivate func counterpart(of time: EventTime, inSeriesStartingAt otherStart: EventTime) -> EventTime? {
        let clockTime = otherStart.conforming(time, viewer: .utc).wallTime
        let shift = start.wallTime.seconds - otherStart.wallTime.seconds
        let candidates = [time, .allDay(clockTime.day), start.replacing(clockTime.adding(seconds: shift))]
        return candidates.lazy.compactMap { override(ofInstanceAt: $0, viewer: .utc)?.recurrenceID?.time }.first
    }
}
