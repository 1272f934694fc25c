import CalSupport
import Foundation
import Testing

struct ThreadTests {
    @Test func threadsAreToldApart() async throws {
        let (first, second, other) = try await Background.run {
            let semaphore = DispatchSemaphore(value: 0)
            nonisolated(unsafe) var other = ThreadIdentity.current
            Thread.detachNewThread {
                other = .current
                semaphore.signal()
            }
            semaphore.wait()
            return (ThreadIdentity.current, ThreadIdentity.current, other)
        }
        #expect(first == second)
        #expect(first != other)
    }
}
