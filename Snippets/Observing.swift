import CalKit
import Foundation

let store = EventStore(at: URL(filePath: "calendar.db"))
let url = URL(filePath: "work.ics")
let zone = Zone.utc
let month = Month(2014, 9)
let day = Day(2014, 9, 2)

// snippet.background
let importing = Task { [store, url] in
    let inputs = try await ICSInput.loadInBackground(contentsOf: url)
    return try await store.importEventsInBackground(from: inputs) { done, total in
        print("\(done) of \(total)")
    }
}
importing.cancel()  // Unless it has finished, it throws CancellationError and has changed nothing.

let calendars = try await store.inBackground { try $0.calendars() }
// snippet.end

// snippet.live
for try await agenda in store.liveAgenda(for: month.days, in: zone) {
    print(agenda.occurrences(on: day).map(\.summary))
}
// snippet.end
