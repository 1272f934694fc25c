import CalDates
import CalSupport
import Foundation

// "This and the following" goes by when occurrences show. A rule can only be cut between its instances, so an
// override that was moved past the cut, a *stray*, is taken out first and added to the half that it shows in.
extension MutableSeries {
    func hasOccurrences(before occurrence: Occurrence) -> Bool {
        guard let first = original.firstOccurrence(in: viewer) else { return false }
        return first.start < occurrence.start || boundary(at: occurrence).key > key(of: first)
    }

    /// The first instance of the later half, and the overrides that show on the other side of it.
    func boundary(at occurrence: Occurrence) -> (key: InstanceKey, strays: [Override]) {
        let ownKey = key(of: occurrence)
        func follows(_ start: Instant, _ key: InstanceKey) -> Bool {
            (start, key) >= (occurrence.instants.lowerBound, ownKey)
        }

        var split = ownKey
        let overridden = Set(overrides.map { key(of: $0.event) })
        if overridden.contains(ownKey) {
            let next = original.occurrences(from: occurrence.days.lowerBound, in: viewer).first { other in
                !overridden.contains(key(of: other)) && follows(other.instants.lowerBound, key(of: other))
            }
            let nextKey = next.map(key(of:)) ?? InstanceKey(.endOfTime)
            if nextKey < ownKey
                || instances?.first(in: ownKey..<nextKey, where: { !overridden.contains($0.key) }) != nil
            {
                split = nextKey
            }
        }

        let strays = overrides.filter { override in
            let key = key(of: override.event)
            let isShown = override.isCurrent && override.event.status != .cancelled
            return isShown && (key >= split) != follows(override.event.start.instant(for: viewer), key)
        }
        return (split, strays)
    }

    /// Ends this series before `occurrence`, and returns the rest as a series with another `UID`.
    mutating func split(at occurrence: Occurrence, uid: String?) throws(EventError) -> MutableSeries {
        let (split, strays) = boundary(at: occurrence)
        let template = main
        let clock = (main ?? occurrence.event).start.seriesClock(for: viewer)
        let time = clock.wallTime(at: (split.instant == .endOfTime ? key(of: occurrence) : split).instant)

        takeOut(strays)
        var later = try self.split(at: split)
        var leaving = strays.filter { key(of: $0.event) < split }
        if later.main == nil {
            leaving += later.overrides.filter(\.isCurrent)
            later.overrides = []
        }

        adopt(strays.filter { key(of: $0.event) >= split }, of: template)
        later.adopt(leaving, of: template)
        later.rename(to: uid ?? SplitUID(original.uid).uid(ofHalfFrom: time))
        return later
    }

    /// Ends the series before `occurrence`.
    mutating func removeFollowing(from occurrence: Occurrence) {
        let (split, strays) = boundary(at: occurrence)
        takeOut(strays)
        removeFollowing(from: split)
        adopt(strays.filter { key(of: $0.event) >= split }, of: main)
    }

    private mutating func takeOut(_ strays: [Override]) {
        for stray in strays {
            removeInstance(at: stray.event.originalStart, key: key(of: stray.event))
        }
    }

    /// Adds overrides of the series whose main event was `template`, each with an extra date for its instance.
    private mutating func adopt(_ strays: [Override], of template: Event?) {
        for var stray in strays {
            stray.event.recurrenceID?.includesFuture = false
            if let template {
                let time = template.start.naming(stray.event.originalStart, viewer: viewer)
                var event = main ?? template.withoutRecurrence.moved(to: time, viewer: viewer)
                let key = template.start.instanceKey(of: time, viewer: viewer)

                event.excludedDates.removeAll { excluded in
                    excluded.isAllDay == time.isAllDay && template.start.listedKey(of: excluded, viewer: viewer) == key
                }
                if !InstanceSet(event, viewer: viewer).contains(key: key) {
                    event.extraDates.append(Event.ExtraDate(time))
                }
                main = event
                stray.hadInstance = instances?.contains(key: key) == true
            }
            overrides.append(stray)
        }
    }

    /// Ends this series before the instance with the key `split`, and returns the rest.
    fileprivate mutating func split(at split: InstanceKey) throws(EventError) -> MutableSeries {
        makeRulesPortable()

        var later = self
        later.overrides = overrides.filter { key(of: $0.event) >= split }
        if let change = changeInForce(before: split), let successor = successor(of: change, from: split) {
            later.overrides.append(successor)
        }
        if let main {
            later.main = try rest(of: main, from: split)
        }

        let laterAlarms = main?.alarms.filter { isFixed($0, from: split) } ?? []
        later.main?.alarms.removeAll { $0.isAtFixedInstant && !laterAlarms.contains($0) }
        main?.alarms.removeAll(where: laterAlarms.contains)

        removeFollowing(from: split)
        return later
    }

    /// Ends the series before the instance with the key `split`.
    private mutating func removeFollowing(from split: InstanceKey) {
        outrank(overrides.filter { key(of: $0.event) >= split })
        overrides = overrides.filter { key(of: $0.event) < split }

        makeRulesPortable()
        guard let instances else { return }
        var event = instances.event
        let start = event.start
        event.extraDates.removeAll { start.listedKey(of: $0.start, viewer: viewer) >= split }
        event.excludedDates.removeAll { time in
            // A date excludes a whole day of a timed series, and part of that day may come before the split.
            let excludesWholeDay = time.isAllDay && !start.isAllDay
            return !excludesWholeDay && start.listedKey(of: time, viewer: viewer) >= split
        }

        if start.instanceKey(of: start, viewer: viewer) >= split {
            // Only earlier extra dates and overrides are left.
            event.rules = []
            event.excludedDates.append(start)
        } else {
            event.rules = event.rules.map { instances.ending($0, before: split) }
        }
        main = event
    }

    fileprivate mutating func rename(to uid: String) {
        id = EventSeries.shortID(uid: uid, calendar: calendar)
        main?.uid = uid
        for index in overrides.indices {
            overrides[index].event.uid = uid
        }
    }

    /// A main event with only the instances from `split` on, if there are any.
    private func rest(of main: Event, from split: InstanceKey) throws(EventError) -> Event? {
        let start = main.start
        var event = main
        event.extraDates.removeAll { start.listedKey(of: $0.start, viewer: viewer) < split }
        guard start.instanceKey(of: start, viewer: viewer) < split else { return event }

        let canStartLater =
            main.rules.count <= 1 && main.exclusionRules.isEmpty && main.rules.allSatisfy { $0.skip == .omit }
        guard canStartLater else { return try excludingInstances(before: split, from: event) }

        let instances = InstanceSet(main, viewer: viewer)
        let splitDay = instances.zone.wallTime(at: split.instant).day
        event.excludedDates.removeAll { time in
            guard time.isAllDay else { return start.listedKey(of: time, viewer: viewer) < split }
            return time.wallTime.day < splitDay
        }

        // The new start must lie on the rule, which counts its interval from there, even if that instance is excluded.
        if let rule = main.rules.first, let first = instances.firstInstance(of: rule, from: split) {
            event.rules[0].count? -= instances.count(of: rule, before: first)
            return event.moved(to: start.replacing(first.time), viewer: viewer)
        }

        // The rule has ended, so only extra dates can be left.
        event.rules = []
        guard let first = instances.first(in: Range(from: split)) else { return nil }
        return event.moved(to: start.replacing(first.time), viewer: viewer)
    }

    /// Several rules share no later start that keeps them all in step, so the start stays and the past is excluded.
    private func excludingInstances(before split: InstanceKey, from event: Event) throws(EventError) -> Event {
        let limit = QueryLimits.occurrencesPerSeries
        let (instances, isWithinBudget) = InstanceSet(event, viewer: viewer).instances(before: split, limit: limit)
        let earlier = Set(instances.map(\.time))
        guard isWithinBudget, earlier.count < limit else {
            throw EventError(
                .outOfScope, "the series is too intricate to split so late; change all of it, or one occurrence")
        }

        var event = event
        event.excludedDates += earlier.sorted().map(event.start.replacing)
        return event
    }
}

extension InstanceSet {
    /// `rule` with no instance from `split` on. One that ends by a count still does.
    fileprivate func ending(_ rule: RecurrenceRule, before split: InstanceKey) -> RecurrenceRule {
        guard let firstRemoved = firstInstance(of: rule, from: split) else { return rule }

        var ended = rule
        if rule.count != nil {
            ended.count = count(of: rule, before: firstRemoved)
            return ended
        }

        // UNTIL is the end of the last instance's day, which stays right if the zone's rules change.
        var lastInstant = split.instant - 1
        if let last = lastInstance(of: rule, before: split) {
            let endOfDay = zone.start(of: last.time.day + 1) - 1
            lastInstant = min(lastInstant, max(endOfDay, last.key.instant))
        }

        if event.start.zone == nil {
            ended.until = event.start.replacing(zone.wallTime(at: lastInstant))
        } else {
            ended.until = EventTime(inUTC: lastInstant)
        }
        return ended
    }
}

extension EventSeries {
    package func renamed(to uid: String) -> EventSeries {
        var series = MutableSeries(self, viewer: .utc)
        series.rename(to: uid)
        return EventSeries(series.main, overrides: series.overrides.map(\.event), calendar: calendar)
    }

    /// The series cut before its instance at `time` on its own clock, with nothing marked as changed.
    ///
    /// A half that has no occurrence is `nil`. What is stored must not depend on who cuts, so floating times are in UTC.
    package func halves(at time: WallTime, laterUID: String) -> (earlier: EventSeries?, later: EventSeries?)? {
        guard let start = main?.start else { return nil }

        var earlier = MutableSeries(self, viewer: .utc)
        guard var later = try? earlier.split(at: start.instanceKey(of: start.replacing(time), viewer: .utc)) else {
            return nil
        }
        later.rename(to: laterUID)

        func series(of half: MutableSeries) -> EventSeries? {
            let series = EventSeries(half.main, overrides: half.overrides.map(\.event), calendar: calendar)
            return series.withNothingLeftOut.occurs(on: Day.supported, in: .utc) ? series : nil
        }
        return (series(of: earlier), series(of: later))
    }
}

/// The `UID` of a series that was split off another: that of the first half, and the instance that it began with.
///
/// It lets a merge find the halves of a series, and two devices that make the same split make the same item.
package struct SplitUID {
    private static let marker = "_R"
    private static let stampLength = "20140902T093000".utf8.count

    /// The `UID` of the series that all halves come from.
    package let root: String
    /// Where this half began, on the series' clock. The first half has none.
    package let start: WallTime?

    package init(_ uid: String) {
        let suffix = String(utf8: uid.utf8.suffix(Self.marker.utf8.count + Self.stampLength))
        let stamp = suffix.hasPrefix(Self.marker) ? Date(utcStamp: String(suffix.dropFirst(Self.marker.count))) : nil

        start = stamp.map(Zone.utc.wallTime(at:))
        root = stamp == nil ? uid : String(utf8: uid.utf8.dropLast(suffix.utf8.count))
    }

    /// What the `UID`s of all later halves start with.
    package var prefix: String { root + Self.marker }

    /// A half that has moved can come to be split where it once began, and then needs another name.
    func uid(ofHalfFrom time: WallTime) -> String {
        time == start ? Event.randomUID() : prefix + Zone.utc.date(at: time).utcStamp.dropLast()
    }
}

extension Event {
    package static func randomUID() -> String { UUID().uuidString.lowercased() }
}
