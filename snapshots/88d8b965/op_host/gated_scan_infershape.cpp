// The output has the shape of `value`, [tokens, heads, width]; the state has one row for each head.
#include "register/op_impl_registry.h"

namespace ops {

static ge::graphStatus InferGatedScanShape(gert::InferShapeContext *context)
{
    const gert::Shape *value = context->GetInputShape(1);
    if (value == nullptr || value->GetDimNum() != 3) {
        return ge::GRAPH_FAILED;
    }
    *context->GetOutputShape(0) = *value;

    gert::Shape *state = context->GetOutputShape(1);
    state->SetDimNum(2);
    state->SetDim(0, value->GetDim(1));
    state->SetDim(1, value->GetDim(2));
    return ge::GRAPH_SUCCESS;
}

static ge::graphStatus InferGatedScanType(gert::InferDataTypeContext *context)
{
    context->SetOutputDataType(0, context->GetInputDataType(1));
    context->SetOutputDataType(1, ge::DT_FLOAT);
    return ge::GRAPH_SUCCESS;
}

IMPL_OP_INFERSHAPE(GatedScan).InferShape(InferGatedScanShape).InferDataType(InferGatedScanType);

}  // namespace ops
