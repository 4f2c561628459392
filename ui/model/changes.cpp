#include "ui/model/changes.h"

namespace escm {

void Observable::observe(QObject* context, Changes interests, std::function<void(Changes)> callback) {
  std::erase_if(observers_, [](const Observer& observer) { return observer.context.isNull(); });
  observers_.push_back({context, interests, std::move(callback)});
}

void Observable::notify(Changes changes) {
  // A copy, since a callback may add observers or destroy them.
  const std::vector<Observer> observers = observers_;
  for (const Observer& observer : observers) {
    if (observer.context && (observer.interests & changes)) observer.callback(changes);
  }
}

}  // namespace escm
