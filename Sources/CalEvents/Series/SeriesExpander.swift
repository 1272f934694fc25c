import CalDates
import CalSupport

/// Turns a series into its occurrences for one viewer: the main event's instances, with the overrides applied.
final class SeriesExpander: Sendable {
    private struct Override {
        let key: InstanceKey
        /// The override at its own start.
        let occurrence: Occurrence

        var subject: Occurrence.Subject { occurrence.subject }
    }

    /// The instances that one event describes: the main event, or a THISANDFUTURE override until the next.
    private struct Segment {
        let subject: Occurrence.Subject
        var keys: Range<InstanceKey>
    }

    /// A move on the wall clock differs from the same move in instants by less than this.
    private static let clockSlack: Int = 2 * .day

    let series: EventSeries
    let viewer: Zone
    private let instances: InstanceSet?
    private let mainSubject: Occurrence.Subject?
    /// The newest for each instance that has any, in order of key.
    private let overrides: [Override]

    init(_ series: EventSeries, viewer: Zone) {
        self.series = series
        self.viewer = viewer
        instances = series.main.map { InstanceSet($0, viewer: viewer) }
        mainSubject = series.main.map { Occurrence.Subject($0, in: series) }
        overrides = Self.newestOverrides(of: series, viewer: viewer)
    }

    /// The first `limit` occurrences in `window`, in order, of the events that pass `isWanted`.
    func expand(_ window: Window, limit: Int, where isWanted: (Event) -> Bool = { _ in true }) -> Expansion {
        guard mainSubject?.isCancelled != true else { return Expansion() }

        func shows(_ subject: Occurrence.Subject) -> Bool {
            !subject.isCancelled && isWanted(subject.event) && series.filters.allSatisfy { $0.matches(subject.event) }
        }
        let limit = min(limit, QueryLimits.occurrencesPerQuery)
        var budget = QueryLimits.workPerSeries
        var found: [Occurrence] = []

        if let instances, let mainSubject {
            for segment in segments(startingWith: mainSubject, budget: &budget) {
                guard shows(segment.subject) else { continue }
                // One more than the limit shows whether there are more.
                found += occurrences(of: instances, in: segment, window: window, limit: limit + 1, budget: &budget)
                if found.count > 2 * limit {
                    found.keepEarliest(limit + 1)
                }
            }
        }

        for override in overrides where window.contains(override.occurrence) {
            if shows(override.subject), isCurrent(override, budget: &budget) {
                found.append(override.occurrence)
            }
        }

        let isIncomplete = found.count > limit || budget < 0
        found.keepEarliest(limit)
        return Expansion(occurrences: found, isIncomplete: isIncomplete, work: QueryLimits.workPerSeries - budget)
    }

    // MARK: Overrides

    private static func newestOverrides(of series: EventSeries, viewer: Zone) -> [Override] {
        guard !series.overrides.isEmpty else { return [] }

        let all = series.overrides.map { event in
            Override(
                key: series.key(of: event, viewer: viewer),
                occurrence: Occurrence(of: event, in: series, viewer: viewer))
        }

        var newest: [Override] = []
        for override in all.sorted(by: { $0.key < $1.key }) {
            if let rival = newest.last, rival.key == override.key {
                guard rival.subject.event.revision <= override.subject.event.revision else { continue }
                newest.removeLast()
            }
            newest.append(override)
        }
        return newest
    }

    /// An override is stale if the main event has a higher `SEQUENCE` and lacks its instance.
    private func isCurrent(_ override: Override, budget: inout Int) -> Bool {
        guard let instances, instances.event.sequence > override.subject.event.sequence else { return true }
        return instances.first(in: override.key..<override.key.next, budget: &budget) != nil
    }

    private func isOverridden(_ key: InstanceKey) -> Bool {
        let index = overrides.partitionPoint { $0.key >= key }
        return index < overrides.count && overrides[index].key == key
    }

    // MARK: Instances

    private func segments(startingWith main: Occurrence.Subject, budget: inout Int) -> [Segment] {
        var segments = [Segment(subject: main, keys: .lowest ..< .highest)]
        for override in overrides where override.subject.event.includesFuture && isCurrent(override, budget: &budget) {
            let last = segments.count - 1
            segments[last].keys = segments[last].keys.lowerBound..<override.key

            let subject = Occurrence.Subject(override.subject.event, in: series)
            segments.append(Segment(subject: subject, keys: override.key ..< .highest))
        }
        return segments
    }

    /// The occurrences of the instances that have no override of their own, in no order.
    private func occurrences(
        of instances: InstanceSet, in segment: Segment, window: Window, limit: Int, budget: inout Int
    ) -> [Occurrence] {
        let subject = segment.subject
        let seriesStart = instances.event.start
        let length = subject.event.length(for: viewer)

        let isOverride = subject.event.recurrenceID != nil
        let shift = isOverride ? FutureShift(by: subject.event, seriesStart: seriesStart, viewer: viewer) : nil
        var starts = window.starts(ofLength: length, isAllDay: subject.event.isAllDay)
        if let shift {
            let earliest = starts.lowerBound - (shift.seconds + Self.clockSlack)
            let end = starts.upperBound - (shift.seconds - Self.clockSlack)
            starts = earliest..<end
        }

        let earliestListed = starts.lowerBound - (instances.maxPeriod > 0 ? instances.maxPeriod + .day : 0)
        let listedKeys = Range(instants: earliestListed..<starts.upperBound).clamped(to: segment.keys)
        let ruledKeys = Range(instants: starts).clamped(to: segment.keys)

        func occurrence(of instance: InstanceSet.Instance) -> Occurrence {
            let start = start(of: instance, seriesStart: seriesStart)
            if let shift {
                return Occurrence(
                    subject, start: shift.start(ofInstanceAt: instance.time), length: length,
                    originalStart: start, viewer: viewer)
            }
            return Occurrence(
                subject, start: start, length: instance.length ?? length, originalStart: start, viewer: viewer)
        }

        var found: [Occurrence] = []
        var seen = SeenKeys()
        var seenOutside: Set<InstanceKey> = []
        instances.visit(listed: listedKeys, ruled: ruledKeys, limit: limit, budget: &budget) { instance in
            guard !isOverridden(instance.key) else { return false }

            // Instances of one key can differ in length. The first stands for them all, whatever the window.
            let isFirst = !instances.event.repeats || seen.insert(instance.key)
            guard isFirst else { return !seenOutside.contains(instance.key) }

            let occurrence = occurrence(of: instance)
            guard window.contains(occurrence) else {
                seenOutside.insert(instance.key)
                return false
            }
            found.append(occurrence)
            return true
        }
        return found
    }

    private func start(of instance: InstanceSet.Instance, seriesStart: EventTime) -> EventTime {
        let start = seriesStart.replacing(instance.time)
        guard !start.isAllDay, start.instant(for: viewer) != instance.key.instant else { return start }

        // An extra date can name the second of two equal times on the clock, which only UTC can express.
        return EventTime(inUTC: instance.key.instant)
    }
}

/// The occurrences that one series has in a window, in order.
struct Expansion {
    var occurrences: [Occurrence] = []
    /// Whether the limit or the budget of work ended the search.
    var isIncomplete = false
    /// How much of the budget the search took.
    var work = 0
}

/// A set of keys that is quickest when they come in order, as those of one rule nearly always do.
private struct SeenKeys {
    private var rising: [InstanceKey] = []
    private var others: Set<InstanceKey> = []

    /// Returns whether the key is new.
    mutating func insert(_ key: InstanceKey) -> Bool {
        guard let highest = rising.last, key <= highest else {
            rising.append(key)
            return true
        }
        return !rising.containsSorted(key) && others.insert(key).inserted
    }
}
