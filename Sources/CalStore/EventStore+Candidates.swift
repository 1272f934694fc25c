import CalEvents
import CalSupport

extension EventStore: IndexedSource {
    /// Up to so many series are read in the order of the file, which is quickest. More are read as an answer goes on.
    private static let mostReadAtOnce: Int = 2000

    package func withCandidates(_ selection: SeriesSelection, _ body: (Candidates) throws -> Void) throws {
        let answered: Void? = try read { snapshot in
            let entries = try snapshot.entries(for: selection)
            if entries.count <= Self.mostReadAtOnce {
                try body(Candidates(keys: entries.map(\.key).sorted(), series: snapshot.series(inRevision:)))
            } else {
                try body(Candidates(entries, series: snapshot.series(inRevision:)))
            }
        }

        if answered == nil {
            try body(Candidates([]))
        }
    }
}
