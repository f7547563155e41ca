#pragma once

#include "core/services/model_files.h"

namespace eagle {

struct ListedModel {
    QString given; ///< As --model takes it.
    QString name;
    QString kind;
    QString note;           ///< What it is good for, or what is wrong with it.
    std::int64_t bytes = 0; ///< On the disk.
    bool ready = false;
    bool sees = true;
    bool isCheckpoint = false;
    bool remembered = false; ///< Added by the user, who can take it off the list again.
    bool begun = false;      ///< Not ready, but its download would go on from somewhere.
};

/// The suggested bases, then the models that the user has added, then the others in the cache that
/// the engine can run, and `also` if it is none of those.
std::vector<ListedModel> listModels(const QString& also = defaultModel);

/// Keeps a folder or a hub name on the user's list, or takes it off. No file is touched.
void rememberModel(const QString& given, bool listed = true);

} // namespace eagle
