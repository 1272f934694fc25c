// snippet.sync
import CalKit
import CalSync
import Foundation

let store = EventStore(at: URL(filePath: "calendar.db"))
var synchronizer = Synchronizer(store: store)
synchronizer.progress = { print($0) }
synchronizer.password = { _ in ProcessInfo.processInfo.environment["CALDAV_PASSWORD"] }

if try store.remotes().isEmpty {
    _ = try await synchronizer.connect(to: "http://127.0.0.1:5232", options: RemoteOptions(user: "me"))
}

let report = try await synchronizer.sync()
print(report.counts.pulled, report.counts.pushed, report.failures.map(\.error))
for conflict in try store.remotes().flatMap(\.conflicts) {
    try store.resolveConflict(conflict.id, keeping: .mine)
}
// snippet.end
