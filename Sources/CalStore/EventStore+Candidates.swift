import CalEvents
import CalSupport

extension EventStore: IndexedSource {
    /// Up to so many series are read in the order of the file, which is quickest. More are read as an answer goes on.
    private static let mostReadAtOnce: Int = 2000
    /// For fewer series, a second thread and its connection would start too late to help.
    private static let fewestReadAhead: Int = 250

    package func withCandidates(_ selection: SeriesSelection, _ body: (Candidates) throws -> Void) throws {
        let answered: Void? = try read { snapshot in
            let entries = try snapshot.connection.withSmallCache { try snapshot.entries(for: selection) }
            guard entries.count <= Self.mostReadAtOnce else {
                return try body(Candidates(entries, series: snapshot.series(inRevision:)))
            }

            try snapshot.connection.withSmallCache {
                try withCandidates(inRevisions: entries.map(\.key).sorted(), of: snapshot, body)
            }
        }

        if answered == nil {
            try body(Candidates([]))
        }
    }

    private func withCandidates(
        inRevisions revisions: [Int], of snapshot: Snapshot, _ body: (Candidates) throws -> Void
    )
        throws
    {
        // No other connection sees what a change has written so far.
        guard revisions.count >= Self.fewestReadAhead, !snapshot.connection.isWriting else {
            return try body(Candidates(keys: revisions, series: snapshot.series(inRevision:)))
        }

        let readAhead = try ReadAhead(revisions, in: snapshot)
        let candidates = Candidates(keys: Array(revisions.indices)) { try readAhead.series(at: $0, in: snapshot) }
        try SideJob.run({ try self.help(readAhead) }, during: { _ in try body(candidates) })
    }

    /// Unlike other reads, this one must not bring an old store up to date.
    private func help(_ readAhead: ReadAhead) throws {
        try file.pool.reading { connection in
            try connection.transaction(writing: false) {
                guard try Schema.status(of: connection) == .current else { return }

                let snapshot = try Snapshot(connection, zones: zones, ownAddresses: ownAddresses)
                try connection.withSmallCache { try readAhead.readFromEnd(in: snapshot) }
            }
        }
    }
}
