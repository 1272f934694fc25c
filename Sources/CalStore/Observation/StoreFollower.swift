import CalSupport

/// The loop of an observer: it sleeps until the store is written to, and then looks at it in the background.
struct StoreFollower: Sendable {
    /// What a read found, and the position of the store just before it.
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

                let finding = try await retryingAfterDamage { [store, position] in try look(store, position) }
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

    private func retryingAfterDamage<Value: Sendable>(_ work: @escaping @Sendable () throws -> Value) async throws
        -> Value
    {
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
            return StoreFollower.Finding(
                position: new, value: new == old ? nil : try snapshot.change(from: old, to: new))
        }
        return finding ?? StoreFollower.Finding(position: .noStore, value: old == .noStore ? nil : .everything)
    }
}

/// How far an observer has followed a store.
enum StorePosition: Equatable, Sendable {
    /// If any of this differs, something has happened that the history does not show.
    struct Generation: Equatable, Sendable {
        let file: FileIdentity?
        /// SQLite raises it when a repair, an upgrade or a restore replaces the contents.
        let schemaVersion: Int
        /// A new address of the owner's can change what any invitation shows.
        let addressCount: Int
    }

    /// The store could not be read, or not without an upgrade.
    case unknown
    case noStore
    case after(sequence: Int, generation: Generation)

    /// Where a store of the present format is, inside a transaction.
    init(_ connection: Connection) throws {
        let generation = Generation(
            file: connection.fileIdentity, schemaVersion: try connection.integer("PRAGMA schema_version"),
            addressCount: try connection.integer("SELECT count(*) FROM address"))
        self = .after(sequence: try ChangeTable(connection: connection).nextSequence() - 1, generation: generation)
    }

    /// Where a store is now. It reads a few rows, and never upgrades the store, which would take long.
    init(of file: StoreFile) {
        do {
            let position = try file.pool.reading { connection in
                try connection.transaction(writing: false) { () -> StorePosition in
                    switch try Schema.status(of: connection) {
                    case .current: try StorePosition(connection)
                    case .empty: .noStore
                    case .oldFormat, .otherReader: .unknown
                    }
                }
            }
            self = position ?? .noStore
        } catch {
            // The observer's first look meets the error again, and can throw it.
            self = .unknown
        }
    }
}
