import CalDates

/// Takes occurrences in any order, and hands them on in order and in batches, once no earlier one can come.
struct OccurrenceQueue {
    /// Fewer new occurrences than this are not worth a look at those that are held.
    private static let leastGrowth: Int = 1024

    private let zone: Zone
    private var wantedCount: Int
    private var held: [Occurrence] = []
    private var countAtNextRelease: Int = leastGrowth

    /// - Parameter limit: Only the first so many are handed on.
    init(zone: Zone, limit: Int?) {
        self.zone = zone
        wantedCount = max(0, limit ?? .max)
    }

    /// Whether all that the limit allows has been handed on.
    var isSatisfied: Bool { wantedCount == 0 }

    mutating func add(_ occurrences: some Sequence<Occurrence>) {
        held.append(contentsOf: occurrences)
    }

    /// Tells the queue that nothing more will start before `day`. It may hand on what does.
    mutating func advance(to day: Day, receiver receive: ([Occurrence]) throws -> Void) rethrows {
        guard held.count >= countAtNextRelease else { return }

        let boundary = zone.start(of: day)
        let firstReady = held.partition { $0.instants.lowerBound < boundary }
        var ready = Array(held[firstReady...])
        held.removeSubrange(firstReady...)
        try handOn(&ready, to: receive)

        if held.count > wantedCount {
            held.keepEarliest(wantedCount)
        }
        // Waiting for growth in proportion keeps the work linear, however much has to be held back.
        countAtNextRelease = held.count + held.count / 4 + Self.leastGrowth
    }

    /// Hands on all that is left.
    mutating func finish(receiver receive: ([Occurrence]) throws -> Void) rethrows {
        var rest: [Occurrence] = []
        swap(&rest, &held)
        try handOn(&rest, to: receive)
    }

    private mutating func handOn(_ batch: inout [Occurrence], to receive: ([Occurrence]) throws -> Void) rethrows {
        batch.keepEarliest(wantedCount)
        guard !batch.isEmpty else { return }

        wantedCount -= batch.count
        try receive(batch)
    }
}
