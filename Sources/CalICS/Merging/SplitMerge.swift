import CalDates
import CalEvents

/// The three versions of an item that a merge takes.
package struct MergeSides {
    package var base: CalendarItem
    package var mine: CalendarItem
    package var theirs: CalendarItem

    package init(base: CalendarItem, mine: CalendarItem, theirs: CalendarItem) {
        self.base = base
        self.mine = mine
        self.theirs = theirs
    }

    /// Divides the merge of a series that one side has split since the base.
    ///
    /// What the other side did to the later occurrences belongs in the later half, which is another item. So the base
    /// and the other side are cut at the same place, and each half is merged by itself.
    ///
    /// - Parameter halves: The items that were ever split off this series.
    /// - Returns: What to merge for the item itself, and for each of the halves that the other side reaches.
    package func divided(among halves: [HeldItem]) throws(ICSError) -> (
        own: MergeSides, later: [(HeldItem, MergeSides)]
    ) {
        let dated = halves.compactMap { half in SplitUID(half.item.uid).start.map { (start: $0, half: half) } }
        var parts = [self]
        var reached: [HeldItem] = []

        for (start, half) in dated.sorted(by: { $0.start < $1.start }) {
            if let later = try parts[parts.count - 1].cut(at: start, splittingOff: half.item) {
                parts.append(later)
                reached.append(half)
            }
        }
        return (parts[0], Array(zip(reached, parts.dropFirst())))
    }

    /// Returns the sides of the later half, if one side has split it off and the other still has its occurrences.
    private mutating func cut(at start: WallTime, splittingOff half: CalendarItem) throws(ICSError) -> MergeSides? {
        guard let main = base.portableMain else { return nil }

        // A side may have moved the series before it split it, or the other side since.
        let myShift = mine.portableMain.map { $0.start.wallTime - main.start.wallTime } ?? 0
        let theirShift = theirs.portableMain.map { $0.start.wallTime - main.start.wallTime } ?? 0
        let candidates = [0, myShift, theirShift].map { start.adding(seconds: -$0) }
        let instance = candidates.first { time in
            main.withoutExclusions.override(ofInstanceAt: main.start.replacing(time), viewer: .utc) != nil
        }

        let time = instance ?? start
        guard let old = try base.halves(at: time, laterUID: half.uid), !old.earlier.isEmpty else { return nil }
        let my = try mine.halves(at: time.adding(seconds: myShift), laterUID: half.uid)
        let their = try theirs.halves(at: time.adding(seconds: theirShift), laterUID: half.uid)

        switch (my, their) {
        case (nil, nil):
            base = old.earlier
            return nil
        case (nil, let their?):
            (base, theirs) = (old.earlier, their.earlier)
            return MergeSides(base: old.later, mine: half, theirs: their.later)
        case (let my?, nil):
            (base, mine) = (old.earlier, my.earlier)
            return MergeSides(base: old.later, mine: my.later, theirs: half)
        default:
            return nil
        }
    }
}

extension CalendarItem {
    fileprivate var portableMain: Event? { series(id: "", calendar: "")?.portable.main }

    /// The item cut where the half with this `UID` begins. It is `nil` if it has nothing from there on.
    package func halves(splittingOff uid: String) throws(ICSError) -> (earlier: CalendarItem, later: CalendarItem)? {
        guard let start = SplitUID(uid).start else { return nil }
        return try halves(at: start, laterUID: uid)
    }

    fileprivate func halves(at time: WallTime, laterUID: String) throws(ICSError)
        -> (earlier: CalendarItem, later: CalendarItem)?
    {
        guard let series = series(id: "", calendar: ""), let halves = series.halves(at: time, laterUID: laterUID),
            let later = halves.later
        else { return nil }

        let stamp = series.events.compactMap(\.stamp).max() ?? .distantPast
        let earlier = try halves.earlier.map { half throws(ICSError) in try replacingEvents(with: half, at: stamp) }
        return (
            earlier ?? CalendarItem(uid: uid), try CalendarItem(uid: laterUID).replacingEvents(with: later, at: stamp)
        )
    }
}
