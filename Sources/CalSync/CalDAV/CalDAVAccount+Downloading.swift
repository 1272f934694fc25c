import CalSupport
import Foundation

extension CalDAVAccount {
    /// Enough to halve a hundred items down to a few bad ones, and few enough to spare a server that refuses all.
    private static let maxFailuresInARow = 16

    private enum BatchResult {
        /// Some items may be missing.
        case answered([Href: Download.Outcome])
        /// A smaller batch may do better.
        case failed(SyncError)
    }

    func download(_ hrefs: [Href], from calendar: RemoteCalendar) async throws -> [Download] {
        let host = try url(of: calendar).hostName
        var outcomes: [Href: Download.Outcome] = [:]
        var batches = [hrefs]
        var failuresInARow = 0
        var hasAnswered = false
        var failure = "\(host) lists the item but does not hand it out; try again later"

        while let batch = batches.popLast(), !batch.isEmpty {
            switch try await fetch(batch, from: calendar) {
            case .answered(let found):
                failuresInARow = 0
                hasAnswered = true
                outcomes.merge(found) { first, _ in first }

                let missing = batch.filter { found[$0] == nil }
                if !found.isEmpty, !missing.isEmpty {
                    batches.append(missing)
                }
            case .failed(let error):
                failuresInARow += 1
                if failuresInARow >= Self.maxFailuresInARow {
                    guard hasAnswered else { throw error }
                    failure = error.message
                    batches = []
                } else if batch.count == 1 {
                    outcomes[batch[0]] = .failed(error.message)
                } else {
                    let half = batch.count / 2
                    batches += [Array(batch[half...]), Array(batch[..<half])]
                }
            }
        }
        return hrefs.map { Download(href: $0, outcome: outcomes[$0] ?? .failed(failure)) }
    }

    private func fetch(_ batch: [Href], from calendar: RemoteCalendar) async throws -> BatchResult {
        let response: HTTPAnswer
        do {
            response = try await session.send(.items(batch), to: try url(of: calendar))
        } catch let error as SyncError where error.kind == .badAnswer {
            return .failed(error)
        }

        let answer: Multistatus
        do {
            answer = try Multistatus(response)
        } catch let error as SyncError where error.kind == .refused {
            return .failed(error)
        } catch let error as SyncError where error.kind == .badAnswer && response.status == 207 {
            // One control character in one item spoils the XML for all of them.
            guard batch.count == 1, let text = try await get(batch[0], from: calendar) else { return .failed(error) }
            return .answered([batch[0]: text])
        }

        let wanted = Set(batch)
        let host = answer.url.hostName
        var found: [Href: Download.Outcome] = [:]
        var refusal: Refusal?
        for resource in answer.resources {
            let href = Href(member: resource.reference, base: answer.url)
            if wanted.contains(href) {
                // If the answer has the text, other responses about the item are ignored.
                if case .text = found[href] { continue }
                found[href] = Download.Outcome(resource, host: host)
            } else if href == calendar.href, resource.hasFailed {
                refusal = Refusal(resource, host: host)
            }
        }

        guard found.isEmpty, let refusal else { return .answered(found) }
        return .failed(SyncError(.refused, refusal.message))
    }

    private func get(_ href: Href, from calendar: RemoteCalendar) async throws -> Download.Outcome? {
        let answer = try await session.send("GET", try url(of: href, in: calendar))
        guard answer.status == 200, !answer.body.isEmpty else { return nil }
        return .text(answer.body, etag: answer.strongETag)
    }
}

extension Download.Outcome {
    fileprivate init(_ resource: DAVResource, host: String) {
        if let text = resource[.calendarData]?.bytes, let start = text.firstIndex(where: { $0 > .space }) {
            self = .text(start == 0 ? text : Array(text[start...]), etag: resource.etag)
        } else if resource.isGone {
            self = .gone
        } else if resource.hasFailed || resource.propertyFailure != nil {
            self = .failed(Refusal(resource, host: host).message)
        } else {
            self = .failed("\(host) gives no text for the item; try again later")
        }
    }
}
