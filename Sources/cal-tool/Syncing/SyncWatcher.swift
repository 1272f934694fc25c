import CalKit
import CalSupport
import CalSync
import Foundation

/// `sync --watch`: prints what each sync did, and tells the desktop of what needs the user.
struct SyncWatcher {
    /// A failure that has lasted so many syncs is told, once.
    private static let lastingCount = 3
    private static let maxNotifications = 5
    private static let maxLength = 500

    let context: Context
    /// For each remote, how many syncs in a row have had a failure.
    private var failureCounts: [String: Int] = [:]

    init(context: Context) {
        self.context = context
    }

    mutating func run(_ remotes: [String], every interval: Duration) throws {
        context.keepsClockRunning = true
        let reports = try context.synchronize(remotes: remotes) { $0.watch(remotes, every: interval) }
        var isFirst = true
        while let report = try AwaitedTask({ try await reports.first { _ in true } }).wait() {
            if isFirst || context.wantsJSON || !report.counts.isEmpty || !report.failures.isEmpty {
                try context.show(report, ifEmpty: SyncReport.nothingToSync)
            }
            isFirst = false
            try notify(of: report)
        }
    }

    private mutating func notify(of report: SyncReport) throws {
        let (zone, now) = (try context.zone, context.clock())
        var notes: [(title: String, body: String)] = []
        for news in report.news where news.kind == .arrived {
            guard let event = news.event, event.organizer != nil, event.ownAnswer == .needsAction,
                let occurrence = EventSeries(event).nextOrLastOccurrence(at: now, in: zone), occurrence.end >= now
            else { continue }
            notes.append(("Invitation: " + news.summary, try sentence(about: news, in: context)))
        }
        if report.counts.conflicts > 0 {
            notes += report.conflictAdvice(from: try context.store.remotes()).map { ("Sync conflict", $0) }
        }

        let failures = Dictionary(report.failures.map { ($0.remote, $0) }) { first, _ in first }
        failureCounts = failures.mapValues { failureCounts[$0.remote, default: 0] + 1 }
        notes += failures.values.filter { failureCounts[$0.remote] == Self.lastingCount }.map {
            ("Sync keeps failing", $0.sentence)
        }

        for (title, body) in notes.prefix(Self.maxNotifications) {
            let texts = [title, body].map { String($0.unicodeScalars.prefix(Self.maxLength)).printable }
            let notification = Desktop(environment: context.environment).notification(texts[0], body: texts[1])
            _ = try? notification?.start(environment: context.environment, output: .standardError).status(
                within: .seconds(30))
        }
    }
}
