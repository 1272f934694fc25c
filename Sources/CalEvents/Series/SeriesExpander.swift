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

    /// Instances that one event speaks for: the main event, or a THISANDFUTURE override until the next.
    private struct Stretch {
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
        if let main = series.main {
            instances = InstanceSet(main, viewer: viewer)
            mainSubject = Occurrence.Subject(main, in: series)
        } else {
            instances = nil
            mainSubject = nil
        }
        overrides = Self.newestOverrides(of: series, viewer: viewer)
    }

    /// The first `limit` occurrences in `window`, in order, of the events that pass `isWanted`.
    func expand(_ window: Window, limit: Int, where isWanted: (Event) -> Bool = { _ in true }) -> Expansion {
        guard mainSubject?.isCancelled != true else { return Expansion() }
        let limit = min(limit, QueryLimits.occurrencesPerQuery)
        var budget = QueryLimits.workPerSeries
        var found: [Occurrence] = []

        if let instances, let mainSubject {
            for stretch in stretches(startingWith: mainSubject, budget: &budget) {
                guard !stretch.subject.isCancelled, isWanted(stretch.subject.event) else { continue }
                // One more than the limit shows whether there are more.
                found += occurrences(of: instances, in: stretch, window: window, limit: limit + 1, budget: &budget)
                if found.count > 2 * limit {
                    found.keepEarliest(limit + 1)
                }
            }
        }

        for override in overrides where window.contains(override.occurrence) && !override.subject.isCancelled {
            if isWanted(override.subject.event), isCurrent(override, budget: &budget) {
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
            guard let rival = newest.last, rival.key == override.key else {
                newest.append(override)
                continue
            }
            if rival.subject.event.revision <= override.subject.event.revision {
                newest[newest.count - 1] = override
            }
        }
        return newest
    }

    /// An override of an instance that the series no longer has is left over from before, if the series is newer.
    private func isCurrent(_ override: Override, budget: inout Int) -> Bool {
        guard let instances, instances.event.sequence > override.subject.event.sequence else { return true }
        return instances.contains(key: override.key, budget: &budget)
    }

    private func isOverridden(_ key: InstanceKey) -> Bool {
        let index = overrides.partitionPoint { $0.key >= key }
        return index < overrides.count && overrides[index].key == key
    }

    // MARK: Instances

    private func stretches(startingWith main: Occurrence.Subject, budget: inout Int) -> [Stretch] {
        var stretches = [Stretch(subject: main, keys: .lowest ..< .highest)]
        for override in overrides where override.subject.event.includesFuture && isCurrent(override, budget: &budget) {
            let last = stretches.count - 1
            stretches[last].keys = stretches[last].keys.lowerBound..<override.key

            let subject = Occurrence.Subject(override.subject.event, in: series)
            stretches.append(Stretch(subject: subject, keys: override.key ..< .highest))
        }
        return stretches
    }

    /// The occurrences of the instances that have no override of their own, in no order.
    private func occurrences(
        of instances: InstanceSet, in stretch: Stretch, window: Window, limit: Int, budget: inout Int
    ) -> [Occurrence] {
        let subject = stretch.subject
        let seriesStart = instances.event.start
        let length = subject.event.length(for: viewer)

        var change: CarriedChange?
        var starts = window.starts(ofLength: length, isAllDay: subject.event.isAllDay)
        if subject.event.recurrenceID != nil {
            let carried = seriesStart.carrying(subject.event, viewer: viewer)
            let earliest = starts.lowerBound - (carried.shift + Self.clockSlack)
            let end = starts.upperBound - (carried.shift - Self.clockSlack)
            change = carried
            starts = earliest..<end
        }

        var earliestListed = starts.lowerBound
        if instances.longestPeriod > 0 {
            earliestListed = earliestListed - (instances.longestPeriod + .day)
        }
        let listedKeys = Range(instants: earliestListed..<starts.upperBound).clamped(to: stretch.keys)
        let ruledKeys = Range(instants: starts).clamped(to: stretch.keys)

        func occurrence(of instance: InstanceSet.Instance) -> Occurrence {
            let start = start(of: instance, seriesStart: seriesStart)
            if let change {
                return Occurrence(
                    subject, start: change.start(ofInstanceAt: instance.time), length: length,
                    originalStart: start, viewer: viewer)
            }
            return Occurrence(
                subject, start: start, length: instance.length ?? length, originalStart: start, viewer: viewer)
        }

        var found: [Occurrence] = []
        var seen = SeenKeys()
        var seenOutside = SeenKeys()
        instances.visit(listed: listedKeys, ruled: ruledKeys, limit: limit, budget: &budget) { instance in
            guard !isOverridden(instance.key) else { return false }

            // Instances of one key can differ in length. The first stands for them all, whatever the window.
            let isFirst = !instances.event.repeats || seen.insert(instance.key)
            guard isFirst else { return !seenOutside.contains(instance.key) }

            let occurrence = occurrence(of: instance)
            guard window.contains(occurrence) else {
                _ = seenOutside.insert(instance.key)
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
