import CalDates
import CalEvents
import CalICS
import CalSupport
import Foundation

extension Synchronizer {
    /// Asks the servers that schedule when these people are busy.
    ///
    /// - Returns: What is known, named by address, and the addresses that no server has an answer for.
    /// - Throws: ``SyncError`` if a server cannot be asked.
    public func availability(of addresses: [String], during interval: DateInterval) async throws
        -> (known: [Availability], unknown: [String])
    {
        var known: [Availability] = []
        var unknown = Set(addresses.map { Participant(address: $0).addressKey })

        for name in try store.schedulingRemotes() where !unknown.isEmpty {
            do {
                progress(.asking(remote: name))
                let server = try await account(of: store.remoteRecord(named: name), options: SyncOptions())
                let answers = try await (server as? CalDAVAccount)?.availability(
                    of: unknown.sorted(), during: interval, now: store.clock(), zones: store.zones)
                known += (answers ?? []).filter { unknown.remove($0.name) != nil }
            } catch let error as SyncError {
                throw error.of(remote: name)
            }
        }
        return (known, unknown.sorted())
    }
}

extension CalDAVAccount {
    fileprivate func availability(of addresses: [String], during interval: DateInterval, now: Date, zones: ZoneDatabase)
        async throws -> [Availability]
    {
        guard let outbox = scheduling?.outbox, let owner = scheduling?.addresses.first else { return [] }

        let request = Availability.request(from: owner, for: addresses, during: interval, now: now)
        let answer = try await session.send(
            "POST", outbox, headers: ["Content-Type": "text/calendar; charset=utf-8"], body: Array(request.utf8))
        guard answer.isSuccess else { throw SyncError(.refused, Refusal(answer).message) }

        var responses: [XMLTree] = []
        guard (try? XMLReader.read(answer.body) { responses.append($0) }) == .calDAV("schedule-response") else {
            throw SyncError.notCalDAV(answer)
        }

        return responses.compactMap { response in
            guard response[.calDAV("request-status")]?.text.hasPrefix("2.") == true,
                let recipient = response[.calDAV("recipient")], let text = response[.calendarData]?.text,
                let file = try? ICSFile(text: text, zones: zones), file.report.skipped == 0,
                let parts = try? file.availabilities(in: .utc), !parts.isEmpty
            else { return nil }

            // SOGo says of busy people too that they have no busy time.
            let busy = parts.flatMap(\.busy)
            guard scheduling?.server != .sogo || !busy.isEmpty else { return nil }

            let address = Participant(address: (recipient[.href] ?? recipient).text).addressKey
            return Availability(address, known: [interval], busy: busy)
        }
    }
}
