import CalSupport

/// The loop of an observer: it sleeps until the store is written to, and then looks at it in the background.
struct StoreFollower: Sendable {
    /// What a look found, and where the store was before it.
    struct Finding<Value: Sendable>: Sendable {
        let position: StorePosition
        /// `nil` if there is nothing to tell.
        let value: Value?
    }

    /// A backup that is being copied into place looks damaged until it is whole.
    private static let pausesAfterDamage: [Duration] = [.milliseconds(100), .milliseconds(400), .milliseconds(1500)]

    private let store: EventStore
    private var position: StorePosition
    /// `nil` once the observation has ended.
    private var subscription: StoreMonitor.Subscription?

    init(_ store: EventStore, from position: StorePosition) {
        self.store = store
        self.position = position
        subscription = StoreMonitor.Subscription(to: store.file.monitor)
    }

    /// Waits until `look` finds a value. Gives `nil` once the task is cancelled, and after an error.
    mutating func next<Value>(_ look: @escaping @Sendable (EventStore, StorePosition) throws -> Finding<Value>)
        async throws -> Value?
    {
        do {
            while let subscription {
                try await subscription.wait()

                let finding = try await patiently { [store, position] in try look(store, position) }
                try Task.checkCancellation()

                position = finding.position
                if let value = finding.value {
                    return value
                }
            }
        } catch {
            subscription = nil
            guard Task.isCancelled else { throw error }
        }
        return nil
    }

    private func patiently<Value: Sendable>(_ work: @escaping @Sendable () throws -> Value) async throws -> Value {
        let queue = store.file.monitor.queue
        for pause in Self.pausesAfterDamage {
            do {
                return try await Background.run(on: queue, work)
            } catch let error as StoreError where error.kind == .damaged {
                try await Task.sleep(for: pause)
            }
        }
        return try await Background.run(on: queue, work)
    }
}

extension EventStore {
    func change(since old: StorePosition) throws -> StoreFollower.Finding<StoreChange> {
        let finding = try read { snapshot -> StoreFollower.Finding<StoreChange> in
            let new = try StorePosition(snapshot.connection)
            guard new != old else { return StoreFollower.Finding(position: new, value: nil) }
            return StoreFollower.Finding(position: new, value: try snapshot.change(from: old, to: new))
        }
        if let finding {
            return finding
        }

        guard old != .noStore else { return StoreFollower.Finding(position: .noStore, value: nil) }
        return StoreFollower.Finding(position: .noStore, value: .everything)
    }
}
