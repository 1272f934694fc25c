import CalDates

/// Gives the occurrences that one series has in a window a portion at a time, within the limits of one query.
final class PortionedExpansion {
    private let expander: SeriesExpander
    private let window: Window
    /// The part of the window that is still to come, or `nil` after the last portion.
    private(set) var rest: Window?
    /// Whether a limit ended it early.
    private(set) var isIncomplete: Bool = false
    private(set) var givenCount: Int = 0

    private let limit: Int
    private var portionSize: Int
    private var workDone: Int = 0
    /// How many more of the window's days its occurrences may cover between them.
    private var coverageLeft: Int

    /// - Parameters:
    ///   - limit: The most occurrences of all portions together.
    ///   - portionSize: About how many a portion has.
    init(_ series: EventSeries, in window: Window, viewer: Zone, limit: Int, portionSize: Int) {
        // Each portion looks at all of these, which a larger one makes up for.
        let listedCount = series.overrides.count + (series.main?.extraDates.count ?? 0)

        expander = SeriesExpander(series, viewer: viewer)
        self.window = window
        rest = window
        self.limit = limit
        self.portionSize = min(portionSize, limit) + listedCount
        coverageLeft = QueryLimits.extraDaysPerSeries + window.days.count
    }

    var series: EventSeries { expander.series }

    /// The next occurrences of the events that pass `isWanted`, in order.
    func nextPortion(where isWanted: (Event) -> Bool) -> [Occurrence] {
        guard let current = rest.take() else { return [] }

        var portion = expand(current, where: isWanted)
        if portion.cut(toCover: &coverageLeft, of: window.days) {
            rest = nil
        }

        isIncomplete = portion.isIncomplete
        givenCount += portion.occurrences.count
        return portion.occurrences
    }

    /// Sets ``rest`` if there is more.
    private func expand(_ current: Window, where isWanted: (Event) -> Bool) -> Expansion {
        let room = limit - givenCount
        let portion = expander.expand(current, limit: min(portionSize, room), where: isWanted)
        let wasDoneInOneGo = workDone == 0 && portionSize >= room
        workDone += portion.work
        guard !wasDoneInOneGo else { return portion }

        // Finding its place again costs a rule work, which must not cut short a series that one pass would finish.
        guard workDone <= QueryLimits.workPerSeries else { return expandInOneGo(keeping: current, where: isWanted) }
        guard portion.isIncomplete, portionSize < room, let last = portion.occurrences.last else { return portion }

        // A day that a zone skips starts when the next one does, so only the days before that are surely whole.
        let nextDay = last.days.lowerBound - 1
        guard nextDay > current.days.lowerBound else {
            portionSize *= 4
            return expand(current, where: isWanted)
        }

        let later = current.starting(from: nextDay, in: expander.viewer)
        rest = later
        return Expansion(occurrences: portion.occurrences.filter { !later.contains($0) })
    }

    private func expandInOneGo(keeping part: Window, where isWanted: (Event) -> Bool) -> Expansion {
        var whole = expander.expand(window, limit: limit, where: isWanted)
        whole.occurrences = Array(whole.occurrences.filter(part.contains).prefix(limit - givenCount))
        return whole
    }
}
