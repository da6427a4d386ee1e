#include "register/op_def_registry.h"

class RowScale : public OpDef {
public:
    explicit RowScale(const char *name) : OpDef(name)
    {
        this->Input("x").ParamType(REQUIRED).DataType({ge::DT_FLOAT});
        this->Output("y").ParamType(REQUIRED).DataType({ge::DT_FLOAT});
        this->AICore().AddConfig("ascend910b");
    }
};

OP_ADD(RowScale);
